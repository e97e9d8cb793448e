#include "report/cause.h"

#include "report/wording.h"

GPtrArray *cw_causes_new(const CwResult *result)
{
    GPtrArray *causes = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < result->findings->len; i++) {
        CwFinding *finding = result->findings->pdata[i];
        /* An error must not hide behind a warning or an accepted finding of the same root. */
        g_autofree char *key = g_strconcat(cw_wording_severity(finding), finding->cause, NULL);
        GPtrArray *cause = g_hash_table_lookup(by_key, key);

        if (!cause) {
            cause = g_ptr_array_new();
            g_ptr_array_add(causes, cause);
            g_hash_table_insert(by_key, g_steal_pointer(&key), cause);
        }
        g_ptr_array_add(cause, finding);
    }
    return causes;
}

const CwFinding *cw_cause_finding(const GPtrArray *cause)
{
    return cause->pdata[0];
}

char *cw_cause_others(const GPtrArray *cause, gsize most)
{
    if (cause->len < 2)
        return NULL;

    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func(g_free);
    GString *out = g_string_new(NULL);

    for (guint i = 1; i < cause->len; i++)
        g_ptr_array_add(subjects, cw_finding_subject(cause->pdata[i]));
    cw_wording_list(out, (const char *const *)subjects->pdata, subjects->len, most);
    return g_string_free(out, FALSE);
}

GStrv cw_cause_targets(const GPtrArray *cause)
{
    GStrv targets = g_new0(char *, 1);

    for (guint i = 0; i < cause->len; i++) {
        const CwFinding *finding = cause->pdata[i];

        for (char **target = finding->targets; *target; target++)
            cw_targets_add(&targets, *target);
    }
    return targets;
}
