#include "suite/list_file.h"

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "suite/document.h"

struct CwListFile {
    char *name;
    const char *key;
    const char *newline;
    GStrv lines; /* without their ends */
    guint line_count;
    CwYaml *document;
    guint *starts; /* the line of each item's dash, from 0; then the line that follows the list */
    guint indent;  /* of the dashes */
    gboolean *is_removed;
    guint item_count; /* after the edits */
    GString *appended;
};

void cw_list_file_free(CwListFile *file)
{
    g_free(file->name);
    g_strfreev(file->lines);
    g_clear_pointer(&file->document, cw_yaml_unref);
    g_free(file->starts);
    g_free(file->is_removed);
    g_string_free(file->appended, TRUE);
    g_free(file);
}

CwYaml *cw_list_file_items(const CwListFile *file)
{
    return cw_yaml_get(file->document, file->key);
}

static const char *unindented(const char *line)
{
    return line + strspn(line, " \t");
}

static gboolean fail_to_edit(const CwListFile *file, GError **error)
{
    return cw_fail(error, CW_ERROR_INPUT,
                   "%s is not laid out so that it can be edited safely, and is left as it is\n"
                   "hint: save it as UTF-8, with each item of '%s' starting a line with a dash",
                   file->name, file->key);
}

static void split_lines(CwListFile *file, const GString *text)
{
    file->newline = strstr(text->str, "\r\n") ? "\r\n" : "\n";
    file->lines = g_strsplit(text->str, "\n", -1);
    file->line_count = g_strv_length(file->lines);
    for (guint i = 0; i < file->line_count; i++)
        if (g_str_has_suffix(file->lines[i], "\r"))
            file->lines[i][strlen(file->lines[i]) - 1] = '\0';
    if (file->line_count > 0 && !*file->lines[file->line_count - 1])
        file->line_count--;
    file->is_removed = g_new0(gboolean, file->line_count + 1);
}

/* The line of the list's key, and that of the next key or the document's end. */
static gboolean find_list(const CwListFile *file, guint *key_line, guint *end)
{
    const GPtrArray *keys = file->document->keys;

    for (guint i = 0; keys && i < keys->len; i++) {
        const CwYaml *key = keys->pdata[i];

        if (!g_str_equal(key->text, file->key))
            continue;
        *key_line = key->line - 1;
        *end =
            i + 1 < keys->len ? ((const CwYaml *)keys->pdata[i + 1])->line - 1 : file->line_count;
        for (guint line = *key_line; line < MIN(*end, file->line_count); line++)
            if (g_str_has_prefix(file->lines[line], "...") ||
                g_str_has_prefix(file->lines[line], "---"))
                *end = line;
        return *key_line < *end && *end <= file->line_count;
    }
    return FALSE;
}

static gboolean find_items(CwListFile *file)
{
    guint key_line = 0;
    guint end = 0;
    guint found = 0;

    if (!find_list(file, &key_line, &end))
        return FALSE;
    file->item_count = cw_yaml_count(cw_list_file_items(file));
    file->starts = g_new0(guint, file->item_count + 1);
    file->starts[file->item_count] = end;
    for (guint line = key_line + 1; line < end && found < file->item_count; line++) {
        const char *text = unindented(file->lines[line]);
        guint indent = (guint)(text - file->lines[line]);

        if (text[0] != '-' || (text[1] && text[1] != ' ') || (found > 0 && indent != file->indent))
            continue;
        file->indent = indent;
        file->starts[found++] = line;
    }

    char *brackets = file->item_count == 0 ? strstr(file->lines[key_line], " []") : NULL;

    if (brackets)
        memmove(brackets, brackets + 3, strlen(brackets + 3) + 1);
    return found == file->item_count;
}

CwListFile *cw_list_file_parse(const char *name, GString *text, const char *key, const char *blank,
                               GError **error)
{
    g_autoptr(CwListFile) file = g_new(CwListFile, 1);

    *file = (CwListFile){
        .name = g_strdup(name), .key = key, .indent = 2, .appended = g_string_new(NULL)
    };
    file->document = cw_document_parse(name, text->str, text->len, error);
    if (file->document && file->document->type == CW_YAML_NULL) {
        g_string_append_printf(
            text, "%s%s", text->len == 0 || g_str_has_suffix(text->str, "\n") ? "" : "\n", blank);
        cw_yaml_unref(file->document);
        file->document = cw_document_parse(file->name, text->str, text->len, error);
    }
    if (!file->document || !cw_yaml_check_format(file->document, error) ||
        !cw_yaml_mapping(file->document, "the file", (const char *const[]){ "format", key, NULL },
                         error))
        return NULL;
    split_lines(file, text);
    return find_items(file) || fail_to_edit(file, error) ? g_steal_pointer(&file) : NULL;
}

CwListFile *cw_list_file_open(const char *path, const char *key, const char *blank, GError **error)
{
    g_autofree char *name = cw_path_for_display(path);

    if (!g_str_has_suffix(path, ".yaml") && !g_str_has_suffix(path, ".yml")) {
        cw_fail(error, CW_ERROR_USAGE, "%s does not end in .yaml, so it is not written", name);
        return NULL;
    }

    g_autoptr(GString) text =
        g_file_test(path, G_FILE_TEST_EXISTS) ? cw_file_read(path, error) : g_string_new(NULL);

    return text ? cw_list_file_parse(name, text, key, blank, error) : NULL;
}

static gboolean is_filler(const char *line)
{
    return !*unindented(line) || *unindented(line) == '#';
}

static guint item_end(const CwListFile *file, guint index)
{
    guint end = file->starts[index + 1];

    while (is_filler(file->lines[end - 1]))
        end--;
    return end;
}

char *cw_list_file_item_text(const CwListFile *file, guint index)
{
    GString *text = g_string_new(NULL);

    for (guint i = file->starts[index], end = item_end(file, index); i < end; i++) {
        const char *line = file->lines[i];
        gsize margin = i == file->starts[index] ? strlen(line) : strspn(line, " ");

        g_string_append_printf(text, "%s\n", line + MIN(margin, file->indent + 2));
    }
    return g_string_free(text, FALSE);
}

void cw_list_file_remove(CwListFile *file, guint index, gboolean keep_comments)
{
    guint end = item_end(file, index);

    for (guint i = file->starts[index]; i < end; i++)
        file->is_removed[i] = !keep_comments || *unindented(file->lines[i]) != '#';
    if (!*unindented(file->lines[file->starts[index] - 1]))
        file->is_removed[file->starts[index] - 1] = TRUE;
    file->item_count--;
}

void cw_list_file_append(CwListFile *file, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    g_string_append(file->appended, file->item_count++ > 0 ? file->newline : "");
    for (guint i = 0; lines[i] && lines[i + 1]; i++)
        g_string_append_printf(file->appended, "%*s%c %s%s", (int)file->indent, "",
                               i == 0 ? '-' : ' ', lines[i], file->newline);
}

GString *cw_list_file_text(const CwListFile *file, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint end = file->starts[cw_yaml_count(cw_list_file_items(file))];

    for (guint i = 0; i <= file->line_count; i++) {
        if (i == end)
            g_string_append(text, file->appended->str);
        if (i < file->line_count && !file->is_removed[i])
            g_string_append_printf(text, "%s%s", file->lines[i], file->newline);
    }

    g_autoptr(CwYaml) again = cw_document_parse(file->name, text->str, text->len, NULL);

    if (again && cw_yaml_count(cw_yaml_get(again, file->key)) == file->item_count)
        return g_steal_pointer(&text);
    fail_to_edit(file, error);
    return NULL;
}
