#include "suite/yaml.h"

#include "base/error.h"
#include "base/nearest.h"
#include "suite/scalar.h"

enum { FILE_FORMAT = 1, LONGEST_QUOTE = 48 };

CwYaml *cw_yaml_new(CwYamlType type, const char *file, guint line)
{
    CwYaml *node = g_rc_box_new0(CwYaml);

    *node = (CwYaml){ .type = type, .file = file, .line = line, .weight = 1 };
    if (type == CW_YAML_LIST || type == CW_YAML_MAPPING)
        node->items = g_ptr_array_new_with_free_func((GDestroyNotify)cw_yaml_unref);
    if (type == CW_YAML_MAPPING)
        node->keys = g_ptr_array_new_with_free_func((GDestroyNotify)cw_yaml_unref);
    return node;
}

CwYaml *cw_yaml_ref(CwYaml *node)
{
    return g_rc_box_acquire(node);
}

static void clear_node(gpointer data)
{
    CwYaml *node = data;

    g_free(node->text);
    g_clear_pointer(&node->items, g_ptr_array_unref);
    g_clear_pointer(&node->keys, g_ptr_array_unref);
}

void cw_yaml_unref(CwYaml *node)
{
    g_rc_box_release_full(node, clear_node);
}

gboolean cw_yaml_fail(const CwYaml *node, GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return cw_fail(error, CW_ERROR_INPUT, "%s:%u: %s", node->file, node->line, text);
}

static char *quote(const CwYaml *node)
{
    int length = (int)MIN(strcspn(node->text, "\n"), LONGEST_QUOTE);

    return g_strdup_printf("'%.*s%s'", length, node->text, node->text[length] ? "..." : "");
}

gboolean cw_yaml_fail_value(const CwYaml *node, const char *what, const char *why, GError **error)
{
    g_autofree char *text = quote(node);

    return cw_yaml_fail(node, error, "%s: %s %s", what, text, why);
}

gboolean cw_yaml_fail_type(const CwYaml *node, const char *what, const char *expected,
                           GError **error)
{
    static const char *const names[] = { "empty", NULL, "a list", "a mapping" };
    g_autofree char *text = node->type == CW_YAML_TEXT ? quote(node) : g_strdup(names[node->type]);

    return cw_yaml_fail(node, error, "%s must be %s, but is %s", what, expected, text);
}

gboolean cw_yaml_fail_unknown(const CwYaml *node, const char *what, const char *const *names,
                              GError **error)
{
    g_autofree char *text = quote(node);
    g_autofree char *hint = cw_nearest_hint(node->text, names);
    const char *colon = strchr(node->text, ':');
    gboolean lacks_space = node->plain && colon && colon[1];

    return cw_yaml_fail(node, error, "unknown %s %s\nhint: %s", what, text,
                        lacks_space ? "put a space after the colon" : hint);
}

CwYaml *cw_yaml_find(const CwYaml *mapping, const char *key)
{
    if (!mapping || mapping->type != CW_YAML_MAPPING)
        return NULL;
    for (guint i = 0; i < mapping->keys->len; i++) {
        const CwYaml *name = mapping->keys->pdata[i];

        if (g_str_equal(name->text, key))
            return mapping->items->pdata[i];
    }
    return NULL;
}

CwYaml *cw_yaml_get(const CwYaml *mapping, const char *key)
{
    CwYaml *node = cw_yaml_find(mapping, key);

    return node && node->type != CW_YAML_NULL ? node : NULL;
}

guint cw_yaml_count(const CwYaml *node)
{
    if (!node || node->type == CW_YAML_NULL)
        return 0;
    return node->type == CW_YAML_LIST ? node->items->len : 1;
}

CwYaml *cw_yaml_item(CwYaml *node, guint index)
{
    return node->type == CW_YAML_LIST ? node->items->pdata[index] : node;
}

gboolean cw_yaml_mapping(const CwYaml *node, const char *what, const char *const *keys,
                         GError **error)
{
    if (!node)
        return TRUE;
    if (node->type != CW_YAML_MAPPING)
        return cw_yaml_fail_type(node, what, "a mapping of keys to values", error);
    for (guint i = 0; i < node->keys->len; i++) {
        const CwYaml *key = node->keys->pdata[i];

        if (!g_strv_contains(keys, key->text))
            return cw_yaml_fail_unknown(key, "key", keys, error);
    }
    return TRUE;
}

gboolean cw_yaml_text(const CwYaml *node, const char *what, const char **text, GError **error)
{
    if (!node)
        return TRUE;
    if (node->type != CW_YAML_TEXT)
        return cw_yaml_fail_type(node, what, "a single value", error);
    if (strlen(node->text) != node->length)
        return cw_yaml_fail_value(node, what, "is followed by a NUL character", error);
    *text = node->text;
    return TRUE;
}

gboolean cw_yaml_choice(const CwYaml *node, const char *what, const char *const *names,
                        guint *index, GError **error)
{
    const char *text = "";

    if (!node)
        return TRUE;
    if (!cw_yaml_text(node, what, &text, error))
        return FALSE;
    for (guint i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(text, names[i]) == 0) {
            *index = i;
            return TRUE;
        }
    }
    return cw_yaml_fail_unknown(node, what, names, error);
}

gboolean cw_yaml_boolean(const CwYaml *node, const char *what, gboolean *value, GError **error)
{
    static const char *const names[] = {
        "false", "true", "no", "yes", "off", "on", "0", "1", NULL
    };
    guint index = *value ? 1 : 0;

    if (!cw_yaml_choice(node, what, names, &index, NULL))
        return cw_yaml_fail_type(node, what, "true or false", error);
    *value = index % 2 == 1;
    return TRUE;
}

static gboolean read_number(const CwYaml *node, const char *what, CwNumber *number, GError **error)
{
    const char *text = "";
    const char *why = NULL;

    return cw_yaml_text(node, what, &text, error) &&
           (cw_scalar_number(text, number, &why) || cw_yaml_fail_value(node, what, why, error));
}

gboolean cw_yaml_unsigned(const CwYaml *node, const char *what, guint64 min, guint64 max,
                          guint64 *value, GError **error)
{
    CwNumber number = { 0 };

    if (!node)
        return TRUE;
    if (!read_number(node, what, &number, error))
        return FALSE;
    if (number.negative || number.magnitude < min || number.magnitude > max) {
        g_autofree char *range =
            g_strdup_printf("from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, min, max);

        return cw_yaml_fail_type(node, what, range, error);
    }
    *value = number.magnitude;
    return TRUE;
}

gboolean cw_yaml_signed(const CwYaml *node, const char *what, gint64 *value, GError **error)
{
    CwNumber number = { 0 };

    if (!node)
        return TRUE;
    if (!read_number(node, what, &number, error))
        return FALSE;
    if (!cw_number_fits(number, 32, TRUE))
        return cw_yaml_fail_value(node, what, "does not fit in 32 bits", error);
    *value = (gint64)cw_number_bits(number);
    return TRUE;
}

gboolean cw_yaml_hex(const CwYaml *node, const char *what, GBytes **bytes, GError **error)
{
    if (!node)
        return TRUE;

    g_autoptr(GByteArray) read = g_byte_array_new();

    for (guint i = 0; i < cw_yaml_count(node); i++) {
        const CwYaml *item = node->type == CW_YAML_LIST ? node->items->pdata[i] : node;
        const char *text = "";
        const char *why = NULL;

        if (!cw_yaml_text(item, what, &text, error))
            return FALSE;
        if (!cw_scalar_hex(text, read, &why))
            return cw_yaml_fail_value(item, what, why, error);
    }
    *bytes = g_byte_array_free_to_bytes(g_steal_pointer(&read));
    return TRUE;
}

gboolean cw_yaml_bytes(const CwYaml *node, const char *what, GBytes **bytes, GError **error)
{
    if (!node)
        return TRUE;
    if (node->type != CW_YAML_TEXT)
        return cw_yaml_fail_type(node, what, "text, or bytes as in !hex \"00ff\"", error);
    if (node->hex)
        return cw_yaml_hex(node, what, bytes, error);
    *bytes = g_bytes_new(node->text, node->length);
    return TRUE;
}

gboolean cw_yaml_check_format(const CwYaml *document, GError **error)
{
    const CwYaml *node = cw_yaml_get(document, "format");
    guint64 format = FILE_FORMAT;

    if (!cw_yaml_unsigned(node, "format", 1, G_MAXUINT32, &format, error))
        return FALSE;
    return format == FILE_FORMAT ||
           cw_yaml_fail(node, error,
                        "this crosswire reads format %d, not %s\nhint: use a newer crosswire",
                        FILE_FORMAT, node->text);
}
