#include "toolchain/selection.h"

#include "base/error.h"
#include "base/words.h"

#include <string.h>

static const char *const default_names[] = {
    "x86_64", "i686", "armhf", "armhf-time64", "mips", "s390x", NULL,
};

static gboolean has_packages_for(const CwTarget *target, const CwCodec *codec)
{
    return codec == NULL || codec->packages->len == 0 || target->packages_arch != NULL;
}

static gboolean add_target(CwSelection *selection, CwTarget *owned, GError **error)
{
    g_autoptr(CwTarget) target = owned;

    for (guint i = 0; i < selection->targets->len; i++) {
        const CwTarget *other = selection->targets->pdata[i];

        if (g_str_equal(other->path, target->path))
            return TRUE;
        if (g_str_equal(other->name, target->name))
            return cw_fail(error, CW_ERROR_USAGE,
                           "two targets are named %s: %s and %s\nhint: rename your cross file",
                           target->name, other->path, target->path);
    }
    g_ptr_array_add(selection->targets, g_steal_pointer(&target));
    return TRUE;
}

static gboolean add_named(CwSelection *selection, const char *name, const CwCodec *codec,
                          GError **error)
{
    g_autoptr(CwTarget) target = cw_target_load(name, error);

    if (target == NULL)
        return FALSE;
    if (has_packages_for(target, codec))
        return add_target(selection, g_steal_pointer(&target), error);
    return cw_fail(
        error, CW_ERROR_USAGE, "Debian has no build of %s for %s\nhint: %s",
        (const char *)codec->packages->pdata[0], target->name,
        target->bundled
            ? "leave this target out, or build the library from source with codec.build"
            : "name the Debian architecture with packages_arch under [properties] in its file");
}

static gboolean add_group(CwSelection *selection, const char *const *names, const CwCodec *codec,
                          GError **error)
{
    for (; *names != NULL; names++) {
        g_autoptr(CwTarget) target = cw_target_load(*names, error);

        if (target == NULL)
            return FALSE;
        if (has_packages_for(target, codec)) {
            if (!add_target(selection, g_steal_pointer(&target), error))
                return FALSE;
        } else {
            cw_words_add_once(selection->left_out, *names);
        }
    }
    return TRUE;
}

static gboolean add_list(CwSelection *selection, const char *list, const CwCodec *codec,
                         GError **error)
{
    if (g_path_is_absolute(list) && g_file_test(list, G_FILE_TEST_IS_REGULAR))
        return add_named(selection, list, codec, error);
    if (list[strspn(list, ", ")] == '\0')
        return cw_fail(error, CW_ERROR_USAGE,
                       "the list of targets is empty\nhint: `crosswire targets` shows them");

    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (GStrv name = names; *name != NULL; name++) {
        if (*g_strstrip(*name) == '\0')
            continue;
        if (g_str_equal(*name, "all")
                ? !add_group(selection, cw_target_bundled_names(), codec, error)
                : !add_named(selection, *name, codec, error))
            return FALSE;
    }
    return TRUE;
}

/* The reference, then bundled names in their usual order, then all others. */
static int rank(const CwTarget *target, const CwTarget *reference)
{
    const char *const *names = cw_target_bundled_names();
    int place = 0;

    if (target == reference)
        return -1;
    while (names[place] != NULL && !g_str_equal(names[place], target->name))
        place++;
    return place;
}

static int compare_targets(gconstpointer left, gconstpointer right, gpointer reference)
{
    const CwTarget *first = *(const CwTarget *const *)left;
    const CwTarget *second = *(const CwTarget *const *)right;
    int order = rank(first, reference) - rank(second, reference);

    return order != 0 ? order : strcmp(first->name, second->name);
}

CwSelection *cw_selection_new(const GPtrArray *names, const char *reference, const CwCodec *codec,
                              GError **error)
{
    g_autoptr(CwSelection) selection = g_new0(CwSelection, 1);
    guint count = names == NULL ? 0 : names->len;

    selection->targets = g_ptr_array_new_with_free_func((GDestroyNotify)cw_target_free);
    selection->left_out = g_ptr_array_new_with_free_func(g_free);
    if (!add_named(selection, reference != NULL ? reference : "x86_64", codec, error))
        return NULL;
    if (count == 0 && !add_group(selection, default_names, codec, error))
        return NULL;
    for (guint i = 0; i < count; i++) {
        if (!add_list(selection, names->pdata[i], codec, error))
            return NULL;
    }
    g_ptr_array_sort_with_data(selection->targets, compare_targets, selection->targets->pdata[0]);
    return g_steal_pointer(&selection);
}

void cw_selection_free(CwSelection *selection)
{
    if (selection == NULL)
        return;
    g_ptr_array_unref(selection->targets);
    g_ptr_array_unref(selection->left_out);
    g_free(selection);
}
