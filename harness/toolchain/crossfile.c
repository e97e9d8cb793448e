#include "toolchain/crossfile.h"

#include "base/error.h"

#include <string.h>

enum { MAX_NESTING = 32 };

struct CwCrossFile {
    GHashTable *values; /* "section/key" to a GVariant: a string or a list of strings */
};

typedef struct {
    CwCrossFile *file;
    const char *folder; /* what @DIRNAME@ stands for */
    const char *at;
    char *section;
    guint depth;
    const char *problem;
} Parser;

static GVariant *parse_sum(Parser *parser);

static GVariant *lookup(const CwCrossFile *file, const char *section, const char *key)
{
    g_autofree char *name = g_strconcat(section, "/", key, NULL);

    return g_hash_table_lookup(file->values, name);
}

static void define(CwCrossFile *file, const char *section, const char *key, GVariant *value)
{
    g_hash_table_insert(file->values, g_strconcat(section, "/", key, NULL), value);
}

static gboolean is_string(GVariant *value)
{
    return g_variant_is_of_type(value, G_VARIANT_TYPE_BYTESTRING);
}

static GStrv to_list(GVariant *value)
{
    if (!is_string(value))
        return g_variant_dup_bytestring_array(value, NULL);

    const char *one[] = { g_variant_get_bytestring(value), NULL };
    return g_strdupv((GStrv)one);
}

static GVariant *take_string(char *text)
{
    g_autofree char *owned = text;

    return g_variant_ref_sink(g_variant_new_bytestring(owned));
}

static GVariant *finish_list(GStrvBuilder *builder)
{
    g_auto(GStrv) list = g_strv_builder_end(builder);

    return g_variant_ref_sink(g_variant_new_bytestring_array((const char *const *)list, -1));
}

static void append(GStrvBuilder *builder, GVariant *value)
{
    g_auto(GStrv) list = to_list(value);

    g_strv_builder_addv(builder, (const char **)list);
}

static GVariant *refuse(Parser *parser, const char *problem)
{
    parser->problem = problem;
    return NULL;
}

/* Inside brackets, and between entries, a line's end is only space. */
static void skip_space(Parser *parser, gboolean across_lines)
{
    for (;;) {
        parser->at += strspn(parser->at, across_lines ? " \t\r\n" : " \t\r");
        if (*parser->at != '#' && *parser->at != ';')
            return;
        parser->at += strcspn(parser->at, "\n");
    }
}

static gboolean accept(Parser *parser, char wanted)
{
    skip_space(parser, parser->depth > 0);
    if (*parser->at != wanted)
        return FALSE;
    parser->at++;
    return TRUE;
}

static char *take_until(Parser *parser, const char *stops)
{
    size_t length = strcspn(parser->at, stops);
    char *text = g_strndup(parser->at, length);

    parser->at += length;
    return text;
}

static GVariant *parse_string(Parser *parser)
{
    g_autofree char *text = take_until(parser, "'\n");

    if (*parser->at != '\'')
        return refuse(parser, "a string lacks its closing quote");
    parser->at++;

    GString *expanded = g_string_new(text);
    g_string_replace(expanded, "@DIRNAME@", parser->folder, 0);
    return take_string(g_string_free(expanded, FALSE));
}

static GVariant *parse_list(Parser *parser)
{
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();

    if (++parser->depth > MAX_NESTING)
        return refuse(parser, "lists are nested too deeply");
    for (gboolean more = TRUE; !accept(parser, ']'); more = accept(parser, ',')) {
        if (!more)
            return refuse(parser, "expected , or ]");

        g_autoptr(GVariant) element = parse_sum(parser);
        if (element == NULL)
            return NULL;
        append(list, element);
    }
    parser->depth--;
    return finish_list(list);
}

static GVariant *parse_word(Parser *parser)
{
    g_autofree char *word = take_until(parser, " \t\r\n#,]+/");

    if (g_ascii_isdigit(*word) || g_ascii_strcasecmp(word, "true") == 0 ||
        g_ascii_strcasecmp(word, "false") == 0)
        return take_string(g_steal_pointer(&word));

    GVariant *value = lookup(parser->file, parser->section, word);
    if (value == NULL)
        value = lookup(parser->file, "constants", word);
    if (value == NULL)
        return refuse(parser, "expected a string in single quotes, a list or a constant");
    return g_variant_ref(value);
}

static GVariant *parse_operand(Parser *parser)
{
    if (accept(parser, '\''))
        return parse_string(parser);
    return accept(parser, '[') ? parse_list(parser) : parse_word(parser);
}

static GVariant *combine(Parser *parser, GVariant *left, GVariant *right, gboolean as_path)
{
    if (is_string(left) && is_string(right)) {
        const char *head = g_variant_get_bytestring(left);
        const char *tail = g_variant_get_bytestring(right);

        if (!as_path)
            return take_string(g_strconcat(head, tail, NULL));
        return take_string(g_build_filename(g_path_is_absolute(tail) ? "" : head, tail, NULL));
    }
    if (as_path)
        return refuse(parser, "/ joins strings only");

    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    append(list, left);
    append(list, right);
    return finish_list(list);
}

static GVariant *parse_chain(Parser *parser, char sign, GVariant *(*parse_part)(Parser *))
{
    GVariant *value = parse_part(parser);

    while (value != NULL && accept(parser, sign)) {
        g_autoptr(GVariant) left = value;
        g_autoptr(GVariant) right = parse_part(parser);

        value = right == NULL ? NULL : combine(parser, left, right, sign == '/');
    }
    return value;
}

static GVariant *parse_path(Parser *parser)
{
    return parse_chain(parser, '/', parse_operand);
}

static GVariant *parse_sum(Parser *parser)
{
    return parse_chain(parser, '+', parse_path);
}

static void parse_entry(Parser *parser)
{
    if (accept(parser, '[')) {
        g_free(parser->section);
        parser->section = take_until(parser, "]\n");
        if (!accept(parser, ']'))
            refuse(parser, "a section's name lacks its ]");
        return;
    }

    g_autofree char *key = g_strstrip(take_until(parser, "=\n"));
    if (parser->section == NULL || !accept(parser, '=')) {
        refuse(parser, "expected [section] or key = value");
        return;
    }

    GVariant *value = parse_sum(parser);
    if (value != NULL)
        define(parser->file, parser->section, key, value);
}

static guint line_number(const char *text, const char *at)
{
    guint line = 1;

    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

CwCrossFile *cw_cross_file_read(const char *path, GError **error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;

    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(CwCrossFile) file = g_new0(CwCrossFile, 1);
    file->values =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);

    Parser parser = { .file = file, .folder = folder, .at = text };
    if (g_str_has_prefix(text, byte_order_mark))
        parser.at += strlen(byte_order_mark);
    while (parser.problem == NULL) {
        skip_space(&parser, TRUE);
        if (*parser.at == '\0')
            break;
        parse_entry(&parser);
    }
    g_free(parser.section);
    if (parser.problem == NULL)
        return g_steal_pointer(&file);
    cw_fail(error, CW_ERROR_INPUT, "%s:%u: %s\nhint: a target is a Meson cross file", path,
            line_number(text, parser.at), parser.problem);
    return NULL;
}

void cw_cross_file_free(CwCrossFile *file)
{
    g_hash_table_unref(file->values);
    g_free(file);
}

GStrv cw_cross_file_list(const CwCrossFile *file, const char *section, const char *key)
{
    GVariant *value = lookup(file, section, key);

    return value == NULL ? g_new0(char *, 1) : to_list(value);
}

char *cw_cross_file_string(const CwCrossFile *file, const char *section, const char *key)
{
    g_auto(GStrv) list = cw_cross_file_list(file, section, key);

    return g_strdup(list[0]);
}
