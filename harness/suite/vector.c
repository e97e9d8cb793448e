#include "suite/vector.h"

#include "suite/document.h"
#include "suite/fields.h"
#include "type/settle.h"

void cw_vector_free(CwVector *vector)
{
    g_free(vector->name);
    g_clear_pointer(&vector->value, cw_value_unref);
    g_bytes_unref(vector->wire);
    g_free(vector);
}

static gboolean read_message(CwVector *vector, const CwYaml *mapping, const GPtrArray *messages,
                             GError **error)
{
    const CwYaml *node = cw_yaml_get(mapping, "message");
    const char *name = "";

    if (!node)
        return cw_yaml_fail(mapping, error,
                            "this vector has no message\n"
                            "hint: add 'message:' with a name from the adapter's CW_MESSAGE");
    if (!cw_yaml_text(node, "message", &name, error))
        return FALSE;

    g_autofree const char **names = g_new0(const char *, messages->len + 1);

    for (guint i = 0; i < messages->len; i++) {
        vector->message = messages->pdata[i];
        names[i] = vector->message->name;
        if (g_str_equal(name, names[i]))
            return TRUE;
    }
    return cw_yaml_fail_unknown(node, "message", names, error);
}

/* A null pointer whose count is 0 is decoded as an empty list, so a vector means that by it too. */
static void empty_null_lists(CwValue **root, const CwShape *shape, CwPath *path)
{
    const CwValue *value = cw_value_at(*root, path);
    gsize length = value->kind == CW_VALUE_LIST ? value->length : 0;

    if (value->kind == CW_VALUE_NULL && shape->control && !cw_shape_can_be_null(shape)) {
        CwPath control = cw_settle_control_path(shape, path);
        const CwValue *count = cw_value_at(*root, &control);

        if (count && count->kind == CW_VALUE_INTEGER && count->bits == 0)
            cw_value_set(root, path,
                         shape->kind == CW_SHAPE_ARRAY ? cw_value_new_list(0)
                                                       : cw_value_new_bytes("", 0));
    }
    for (gsize i = 0; i < length; i++) {
        path->steps[path->depth++] = (guint32)i;
        empty_null_lists(root, cw_shape_item(shape, i), path);
        path->depth--;
    }
}

static gboolean read_value(CwVector *vector, CwYaml *fields, guint reference, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(CwValue) value = cw_fields_read(fields, vector->message->shape, reference, error);

    if (!value)
        return FALSE;
    vector->value = cw_settle_controls(vector->message->shape, value, &failure);
    if (!vector->value)
        return cw_yaml_fail(fields, error, "%s", failure->message);
    empty_null_lists(&vector->value, vector->message->shape, &(CwPath){ 0 });
    return TRUE;
}

static gboolean read_vector(CwVector *vector, const CwYaml *node, const GPtrArray *messages,
                            guint reference, GError **error)
{
    static const char *const keys[] = { "name", "message", "fields", "wire", "reject", NULL };
    CwYaml *fields = cw_yaml_get(node, "fields");
    const char *name = NULL;

    if (!cw_yaml_mapping(node, "a vector", keys, error) ||
        !cw_yaml_text(cw_yaml_get(node, "name"), "name", &name, error) ||
        !cw_yaml_hex(cw_yaml_get(node, "wire"), "wire", &vector->wire, error) ||
        !cw_yaml_boolean(cw_yaml_get(node, "reject"), "reject", &vector->reject, error) ||
        !read_message(vector, node, messages, error))
        return FALSE;
    vector->name = name ? g_strdup(name) : g_strdup_printf("line %u", node->line);
    vector->file = node->file;
    vector->line = node->line;
    if (!fields && !vector->wire)
        return cw_yaml_fail(node, error, "this vector has neither fields nor wire");
    if (fields && vector->reject)
        return cw_yaml_fail(
            node, error, "a vector with 'reject' takes no fields, since no decoder may read any");
    return !fields || read_value(vector, fields, reference, error);
}

gboolean cw_vectors_read(const CwYaml *document, const GPtrArray *messages, guint reference,
                         GPtrArray *vectors, GError **error)
{
    static const char *const keys[] = { "format", "vectors", NULL };
    CwYaml *list = cw_yaml_get(document, "vectors");
    gboolean is_sound = TRUE;

    if (!cw_yaml_check_format(document, error) ||
        !cw_yaml_mapping(document, "a file of vectors", keys, error))
        return FALSE;
    for (guint i = 0; i < cw_yaml_count(list); i++) {
        CwVector *vector = g_new0(CwVector, 1);

        if (read_vector(vector, cw_yaml_item(list, i), messages, reference,
                        is_sound ? error : NULL)) {
            g_ptr_array_add(vectors, vector);
        } else {
            cw_vector_free(vector);
            is_sound = FALSE;
        }
    }
    return is_sound;
}

GPtrArray *cw_vectors_load(const GPtrArray *paths, const GPtrArray *messages, guint reference,
                           GPtrArray *problems)
{
    GPtrArray *vectors = g_ptr_array_new_with_free_func((GDestroyNotify)cw_vector_free);

    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CwYaml) document = cw_document_load(paths->pdata[i], &error);

        if (!document || !cw_vectors_read(document, messages, reference, vectors, &error))
            g_ptr_array_add(problems, g_strdup(error->message));
    }
    return vectors;
}
