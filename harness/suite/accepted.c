#include "suite/accepted.h"

#include "suite/document.h"
#include "suite/lists.h"
#include "suite/scalar.h"

static void free_entry(gpointer data)
{
    CwAccepted *entry = data;

    g_free(entry->message);
    g_free(entry->field);
    g_strfreev(entry->targets);
    g_free(entry->reason);
    g_free(entry);
}

static gboolean read_entry(CwAccepted *entry, const CwYaml *node, GError **error)
{
    static const char *const keys[] = { "kind", "message", "field", "targets", "reason", NULL };
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(g_free);
    const char *message = "";
    const char *field = "";
    const char *reason = "";
    guint kind = 0;

    if (!cw_yaml_mapping(node, "an entry", keys, error) ||
        !cw_yaml_choice(cw_yaml_get(node, "kind"), "kind", cw_kind_names, &kind, error) ||
        !cw_yaml_text(cw_yaml_get(node, "message"), "message", &message, error) ||
        !cw_yaml_text(cw_yaml_get(node, "field"), "field", &field, error) ||
        !cw_yaml_text(cw_yaml_get(node, "reason"), "reason", &reason, error) ||
        !cw_lists_texts(node, "targets", targets, error))
        return FALSE;
    *entry = (CwAccepted){ (CwKind)kind,
                           g_strdup(message),
                           g_strdup(field),
                           g_new0(char *, 1),
                           g_strstrip(g_strdup(reason)),
                           node->file,
                           node->line };
    for (guint i = 0; i < targets->len; i++)
        cw_targets_add(&entry->targets, targets->pdata[i]);
    for (const char *const *key = keys; *key; key++)
        if (!cw_yaml_get(node, *key) && !g_str_equal(*key, "field"))
            return cw_yaml_fail(
                node, error, "this entry has no %s\nhint: 'crosswire accept' writes entries", *key);
    return *entry->reason || cw_yaml_fail(node, error, "this entry has an empty reason");
}

GPtrArray *cw_accepted_read(CwYaml *list, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);

    for (guint i = 0; i < cw_yaml_count(list); i++) {
        g_ptr_array_add(entries, g_new0(CwAccepted, 1));
        if (!read_entry(entries->pdata[i], cw_yaml_item(list, i), error))
            return NULL;
    }
    return g_steal_pointer(&entries);
}

GPtrArray *cw_accepted_load(const char *path, GError **error)
{
    static const char *const keys[] = { "format", CW_ACCEPTED_KEY, NULL };

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return cw_accepted_read(NULL, error);

    g_autoptr(CwYaml) document = cw_document_load(path, error);

    if (!document || !cw_yaml_check_format(document, error) ||
        (document->type != CW_YAML_NULL && !cw_yaml_mapping(document, "the file", keys, error)))
        return NULL;
    return cw_accepted_read(cw_yaml_get(document, CW_ACCEPTED_KEY), error);
}

char *cw_accepted_text(const CwAccepted *entry)
{
    GString *text = g_string_new(NULL);
    g_autofree char *reason = g_utf8_make_valid(entry->reason, -1);

    g_string_append_printf(text, "kind: %s\nmessage: ", cw_kind_name(entry->kind));
    cw_scalar_write_name(text, entry->message);
    g_string_append(text, "\nfield: ");
    cw_scalar_write_name(text, entry->field);
    g_string_append(text, "\ntargets: [");
    for (char **target = entry->targets; *target; target++) {
        g_string_append(text, target == entry->targets ? "" : ", ");
        cw_scalar_write_name(text, *target);
    }
    g_string_append(text, "]\nreason: ");
    cw_scalar_write_text(text, reason);
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}
