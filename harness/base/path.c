#include "base/path.h"

static GStrv split_path(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    return g_strsplit(absolute + 1, "/", -1);
}

char *cw_path_relative(const char *path, const char *base)
{
    g_auto(GStrv) to = split_path(path);
    g_auto(GStrv) from = split_path(base);
    GString *way = g_string_new(NULL);
    gsize shared = 0;

    while (to[shared] && g_strcmp0(to[shared], from[shared]) == 0)
        shared++;
    for (gsize i = shared; from[i]; i++)
        g_string_append(way, "../");
    for (gsize i = shared; to[i]; i++)
        g_string_append_printf(way, "%s/", to[i]);
    if (way->len == 0)
        g_string_append(way, "./");
    g_string_truncate(way, way->len - 1);
    return g_string_free(way, FALSE);
}

char *cw_path_for_display(const char *path)
{
    g_autofree char *relative = cw_path_relative(path, ".");
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    gboolean is_far = g_str_has_prefix(relative, "../") && strlen(relative) >= strlen(absolute);

    return is_far ? g_steal_pointer(&absolute) : g_steal_pointer(&relative);
}
