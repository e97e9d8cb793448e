#include "suite/lists.h"

#include <glob.h>

gboolean cw_lists_texts(const CwYaml *mapping, const char *key, GPtrArray *list, GError **error)
{
    CwYaml *node = cw_yaml_get(mapping, key);

    for (guint i = 0; i < cw_yaml_count(node); i++) {
        const char *text = "";

        if (!cw_yaml_text(cw_yaml_item(node, i), key, &text, error))
            return FALSE;
        g_ptr_array_add(list, g_strdup(text));
    }
    return TRUE;
}

gboolean cw_lists_words(const CwYaml *mapping, const char *key, GPtrArray *list, GError **error)
{
    const CwYaml *node = cw_yaml_get(mapping, key);
    g_auto(GStrv) words = NULL;

    if (!node || node->type != CW_YAML_TEXT)
        return cw_lists_texts(mapping, key, list, error);
    if (node->length > 0 && !g_shell_parse_argv(node->text, NULL, &words, NULL))
        return cw_yaml_fail_value(node, key, "cannot be split into words\nhint: write a list",
                                  error);
    for (char **word = words; word && *word; word++)
        g_ptr_array_add(list, g_strdup(*word));
    return TRUE;
}

/* Only the entry is a pattern: the suite's own folder may be called "a[1]". */
static char *make_pattern(const char *directory, const char *entry)
{
    if (g_path_is_absolute(entry))
        return g_strdup(entry);

    GString *pattern = g_string_new(NULL);

    for (const char *at = directory; *at; at++)
        g_string_append_printf(pattern, "%s%c", strchr("*?[]{}\\", *at) ? "\\" : "", *at);
    g_string_append_printf(pattern, "/%s", entry);
    return g_string_free(pattern, FALSE);
}

/* Takes `path`. */
static void add_once(GPtrArray *list, GHashTable *seen, char *path)
{
    if (g_hash_table_contains(seen, path)) {
        g_free(path);
        return;
    }
    g_hash_table_add(seen, path);
    g_ptr_array_add(list, path);
}

static gboolean expand(const char *directory, const char *entry, GPtrArray *list, GHashTable *seen)
{
    g_autofree char *literal = g_canonicalize_filename(entry, directory);
    g_autofree char *pattern = make_pattern(directory, entry);
    glob_t matches = { 0 };

    if (g_file_test(literal, G_FILE_TEST_EXISTS)) {
        add_once(list, seen, g_steal_pointer(&literal));
        return TRUE;
    }

    gboolean found = glob(pattern, 0, NULL, &matches) == 0;

    for (gsize i = 0; found && i < matches.gl_pathc; i++)
        add_once(list, seen, g_canonicalize_filename(matches.gl_pathv[i], NULL));
    globfree(&matches);
    return found;
}

gboolean cw_lists_files(const CwYaml *mapping, const char *key, const char *directory,
                        GPtrArray *list, GPtrArray *unmatched, GError **error)
{
    CwYaml *node = cw_yaml_get(mapping, key);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < cw_yaml_count(node); i++) {
        const CwYaml *item = cw_yaml_item(node, i);
        const char *entry = "";
        GError *missing = NULL;

        if (!cw_yaml_text(item, key, &entry, error))
            return FALSE;
        if (strstr(entry, "**"))
            return cw_yaml_fail_value(item, key,
                                      "holds **, which globs do not have\n"
                                      "hint: list each depth, as in [a/*.c, a/*/*.c]",
                                      error);
        if (strstr(entry, "${")) {
            g_ptr_array_add(list, g_strdup(entry));
        } else if (!expand(directory, entry, list, seen)) {
            cw_yaml_fail(item, unmatched ? &missing : error,
                         "%s: no file matches '%s'\nhint: paths start at the suite's folder, %s",
                         key, entry, directory);
            if (!unmatched)
                return FALSE;
            g_ptr_array_add(unmatched, missing);
        }
    }
    return TRUE;
}
