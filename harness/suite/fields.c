#include "suite/fields.h"

#include "suite/document.h"
#include "suite/leaf.h"
#include "type/settle.h"

enum { WIDEST_FLOW = 64, INDENT = 2 };

static gboolean has_members(const CwShape *shape)
{
    return shape->kind == CW_SHAPE_STRUCT || shape->kind == CW_SHAPE_UNION;
}

/* The members of an anonymous struct or union are written among their parent's. */
static void collect_names(const CwShape *shape, GPtrArray *names)
{
    for (guint i = 0; i < shape->children->len; i++) {
        const CwShape *child = shape->children->pdata[i];

        if (child->name)
            g_ptr_array_add(names, child->name);
        else if (has_members(child))
            collect_names(child, names);
    }
}

/* A list whose items are all ABSENT, so that it can be freed before it is filled. */
static CwValue *new_absent_list(gsize length)
{
    CwValue *list = cw_value_new_list(length);

    for (gsize i = 0; i < length; i++)
        list->items[i] = cw_value_new(CW_VALUE_ABSENT);
    return list;
}

/* Takes `item`, which may be NULL. */
static gboolean fill(CwValue *list, gsize place, CwValue *item)
{
    if (!item)
        return FALSE;
    cw_value_unref(list->items[place]);
    list->items[place] = item;
    return TRUE;
}

static CwValue *read_members(CwYaml *mapping, const CwShape *shape, guint reference, GError **error)
{
    g_autoptr(CwValue) list = new_absent_list(shape->children->len);
    guint given = 0;

    for (guint i = 0; i < shape->children->len; i++) {
        const CwShape *child = shape->children->pdata[i];
        CwYaml *node = child->name ? cw_yaml_find(mapping, child->name) : NULL;

        if (node && !fill(list, i, cw_fields_read(node, child, reference, error)))
            return NULL;
        if (!child->name && has_members(child) &&
            !fill(list, i, read_members(mapping, child, reference, error)))
            return NULL;
        given += list->items[i]->kind != CW_VALUE_ABSENT;
    }
    if (shape->kind == CW_SHAPE_UNION && given > 1) {
        cw_yaml_fail(mapping, error, "%u members of one union are given\nhint: keep the live one",
                     given);
        return NULL;
    }
    if (given == 0 && shape->kind == CW_SHAPE_UNION)
        return cw_value_new(CW_VALUE_ABSENT);
    if (given == 0 && !shape->name && shape->parent && has_members(shape->parent))
        return cw_value_new(CW_VALUE_ABSENT);
    return g_steal_pointer(&list);
}

static CwValue *read_mapping(CwYaml *node, const CwShape *shape, guint reference, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    if (node->type != CW_YAML_MAPPING) {
        cw_yaml_fail_type(node, *shape->path ? shape->path : "fields",
                          "a mapping of members, as in {name: value}", error);
        return NULL;
    }
    collect_names(shape, names);
    g_ptr_array_add(names, NULL);
    for (guint i = 0; i < node->keys->len; i++) {
        const CwYaml *key = node->keys->pdata[i];

        if (!g_strv_contains((const char *const *)names->pdata, key->text)) {
            cw_yaml_fail_unknown(key, "field", (const char *const *)names->pdata, error);
            return NULL;
        }
    }
    return read_members(node, shape, reference, error);
}

static CwValue *read_array(CwYaml *node, const CwShape *shape, guint reference, GError **error)
{
    guint count = cw_yaml_count(node);

    if (node->type != CW_YAML_LIST) {
        cw_yaml_fail_type(node, shape->path, "a list, as in [1, 2]", error);
        return NULL;
    }
    if (shape->length > 0 && count > shape->length) {
        cw_yaml_fail(node, error, "%s: %u elements are given, but it holds %" G_GUINT64_FORMAT,
                     shape->path, count, shape->length);
        return NULL;
    }

    g_autoptr(CwValue) list =
        new_absent_list(shape->extent == CW_FIXED ? MAX(shape->length, count) : count);

    for (guint i = 0; i < count; i++)
        if (!fill(list, i,
                  cw_fields_read(cw_yaml_item(node, i), cw_shape_item(shape, i), reference, error)))
            return NULL;
    return g_steal_pointer(&list);
}

static CwValue *read_null(const CwYaml *node, const CwShape *shape, GError **error)
{
    gboolean is_list = shape->kind == CW_SHAPE_BYTES || shape->kind == CW_SHAPE_ARRAY;

    if (shape->kind == CW_SHAPE_OPAQUE)
        return cw_value_new(CW_VALUE_ABSENT);
    if (is_list && shape->storage == CW_LINKED)
        return cw_value_new_list(0);
    if (shape->kind == CW_SHAPE_POINTER ||
        (is_list && (shape->storage == CW_POINTED || cw_shape_can_be_null(shape))))
        return cw_value_new(CW_VALUE_NULL);
    cw_yaml_fail(node, error,
                 "%s is %s, which cannot be null\nhint: give it a value, or leave it out",
                 shape->path, shape->type_name);
    return NULL;
}

CwValue *cw_fields_read(CwYaml *node, const CwShape *shape, guint reference, GError **error)
{
    if (node->type == CW_YAML_NULL)
        return read_null(node, shape, error);
    if (shape->kind == CW_SHAPE_OPAQUE) {
        cw_yaml_fail(node, error, "%s cannot be given: %s\nhint: %s", shape->path,
                     shape->reason ? shape->reason : "it never travels",
                     shape->hint ? shape->hint : "leave it out");
        return NULL;
    }
    if (has_members(shape))
        return read_mapping(node, shape, reference, error);
    if (shape->kind == CW_SHAPE_ARRAY)
        return read_array(node, shape, reference, error);
    if (shape->kind != CW_SHAPE_POINTER)
        return cw_leaf_read(node, shape, reference, error);

    g_autoptr(CwValue) pointer = new_absent_list(1);

    return fill(pointer, 0, cw_fields_read(node, cw_shape_item(shape, 0), reference, error))
               ? g_steal_pointer(&pointer)
               : NULL;
}

/* A member or element that is to be written. */
typedef struct {
    const CwValue *value;
    const CwShape *shape;
} Part;

static Part through_pointers(Part part)
{
    while (part.shape->kind == CW_SHAPE_POINTER && part.value->kind == CW_VALUE_LIST)
        part = (Part){ part.value->items[0], cw_shape_item(part.shape, 0) };
    return part;
}

static void collect_parts(Part whole, GArray *parts)
{
    for (gsize i = 0; i < whole.value->length; i++) {
        Part part = { whole.value->items[i], cw_shape_item(whole.shape, i) };

        if (has_members(whole.shape) && !part.shape->name && part.value->kind == CW_VALUE_LIST)
            collect_parts(part, parts);
        else
            g_array_append_val(parts, part);
    }
}

/* On one line. An array with an element that cannot be written cannot be written itself. */
static gboolean write_flow(GString *out, Part whole, guint reference)
{
    whole = through_pointers(whole);
    if (whole.value->kind == CW_VALUE_ABSENT || whole.value->kind == CW_VALUE_UNREADABLE)
        return FALSE;
    if (whole.value->kind == CW_VALUE_NULL)
        return g_string_append(out, "null") != NULL;
    if (whole.value->kind != CW_VALUE_LIST)
        return cw_leaf_write(out, whole.value, whole.shape, reference);

    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    gboolean is_mapping = has_members(whole.shape);
    gsize start = out->len;

    collect_parts(whole, parts);
    g_string_append_c(out, is_mapping ? '{' : '[');
    for (guint i = 0; i < parts->len; i++) {
        Part part = g_array_index(parts, Part, i);
        gsize before = out->len;

        g_string_append(out, before > start + 1 ? ", " : "");
        if (is_mapping)
            g_string_append_printf(out, "%s: ", part.shape->name ? part.shape->name : "");
        if (write_flow(out, part, reference))
            continue;
        g_string_truncate(out, is_mapping ? before : start);
        if (!is_mapping)
            return FALSE;
    }
    g_string_append_c(out, is_mapping ? '}' : ']');
    return TRUE;
}

static gboolean write_block(GString *out, Part whole, guint reference, guint indent, gsize widest)
{
    g_autoptr(GString) flow = g_string_new(NULL);

    whole = through_pointers(whole);
    if (!write_flow(flow, whole, reference))
        return FALSE;
    if (flow->len <= MAX(widest, strlen("{}")) || whole.value->kind != CW_VALUE_LIST) {
        g_string_append_printf(out, " %s\n", flow->str);
        return TRUE;
    }

    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));

    collect_parts(whole, parts);
    g_string_append_c(out, '\n');
    for (guint i = 0; i < parts->len; i++) {
        Part part = g_array_index(parts, Part, i);
        gsize before = out->len;

        g_string_append_printf(out, "%*s", (int)(indent + INDENT), "");
        if (has_members(whole.shape))
            g_string_append_printf(out, "%s:", part.shape->name ? part.shape->name : "");
        else
            g_string_append_c(out, '-');
        if (!write_block(out, part, reference, indent + INDENT, WIDEST_FLOW))
            g_string_truncate(out, before);
    }
    return TRUE;
}

void cw_fields_write(GString *out, const CwValue *value, const CwShape *shape, guint reference,
                     guint indent)
{
    if (!write_block(out, (Part){ value, shape }, reference, indent, 0))
        g_string_append(out, " {}\n");
}

static gboolean is_complete(const CwValue *value, const CwShape *shape, guint reference)
{
    if (value->kind != CW_VALUE_LIST) {
        g_autoptr(GString) text = g_string_new(NULL);

        return value->kind == CW_VALUE_ABSENT ||
               write_flow(text, (Part){ value, shape }, reference);
    }
    for (gsize i = 0; i < value->length; i++)
        if ((!has_members(shape) && value->items[i]->kind == CW_VALUE_ABSENT) ||
            !is_complete(value->items[i], cw_shape_item(shape, i), reference))
            return FALSE;
    return TRUE;
}

gboolean cw_fields_can_write(const CwValue *value, const CwShape *shape, guint reference)
{
    g_autoptr(GString) text = g_string_new("fields:");

    cw_fields_write(text, value, shape, reference, 0);

    g_autoptr(CwYaml) document = cw_document_parse("", text->str, text->len, NULL);
    CwYaml *node = cw_yaml_get(document, "fields");
    g_autoptr(CwValue) read = node ? cw_fields_read(node, shape, reference, NULL) : NULL;
    g_autoptr(CwValue) settled = read ? cw_settle_controls(shape, read, NULL) : NULL;

    return settled && is_complete(value, shape, reference);
}
