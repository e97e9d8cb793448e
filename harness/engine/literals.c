#include "engine/literals.h"

#include <string.h>

enum { MOST_LITERALS = 400, MOST_FILES = 200 };

enum { INCLUDE = 1, STRING, CHARACTER, NUMBER };
#define TOKENS                                                                                  \
    "(?s)/\\*.*?\\*/|//"                                                                        \
    "[^\\n]*|#\\s*include\\s*[<\"]([^\">\\n]*)[\">]|\"((?:[^\"\\\\\\n]|\\\\.)*)\"|'([^\\\\])'|" \
    "\\b(0[xX][0-9a-fA-F]+|[0-9]+)"

static void add(GPtrArray *literals, CwValue *value)
{
    if (literals->len < MOST_LITERALS &&
        !g_ptr_array_find_with_equal_func(literals, value, (GEqualFunc)cw_value_equal, NULL))
        g_ptr_array_add(literals, value);
    else
        cw_value_unref(value);
}

static void add_file(GPtrArray *files, char *path)
{
    if (files->len < MOST_FILES && !g_str_has_prefix(path, "/usr/") &&
        !strstr(path, "/targets/runner/") && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !g_ptr_array_find_with_equal_func(files, path, g_str_equal, NULL))
        g_ptr_array_add(files, path);
    else
        g_free(path);
}

/* A header with nothing but macros is in no debug information, so look beside those that are. */
static void add_header(GPtrArray *files, const char *name)
{
    for (guint i = 0, count = files->len; i < count; i++) {
        g_autofree char *folder = g_path_get_dirname(files->pdata[i]);

        add_file(files, g_canonicalize_filename(name, folder));
    }
}

static void add_token(GPtrArray *literals, GPtrArray *files, const GMatchInfo *match)
{
    gint group = g_match_info_get_match_count(match) - 1;
    g_autofree char *text = g_match_info_fetch(match, group);
    g_autofree char *unescaped = group == STRING ? g_strcompress(text) : NULL;

    if (group == INCLUDE)
        add_header(files, text);
    else if (group == STRING)
        add(literals, cw_value_new_bytes(unescaped, strlen(unescaped)));
    else if (group != 0)
        add(literals, cw_value_new_integer(group == NUMBER ? g_ascii_strtoull(text, NULL, 0)
                                                           : (guint8)text[0]));
}

GPtrArray *cw_literals_find(const CwPeer *peer)
{
    GPtrArray *literals = cw_value_array_new();
    g_autoptr(GPtrArray) known = cw_binary_sources(peer->binary);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) tokens = g_regex_new(TOKENS, G_REGEX_RAW, 0, NULL);

    for (guint i = 0; i < known->len; i++)
        add_file(files, g_strdup(known->pdata[i]));
    for (guint i = 0; i < files->len && literals->len < MOST_LITERALS; i++) {
        g_autofree char *source = NULL;
        g_autoptr(GMatchInfo) match = NULL;

        if (!g_file_get_contents(files->pdata[i], &source, NULL, NULL))
            continue;
        for (g_regex_match(tokens, source, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            add_token(literals, files, match);
    }
    return literals;
}
