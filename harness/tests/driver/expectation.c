#include "driver/expectation.h"

#include "report/cause.h"
#include "report/json.h"

gboolean cw_expectation_needs_report(const CwYaml *test)
{
    return cw_yaml_get(test, "errors") || cw_yaml_get(test, "warnings") ||
           cw_yaml_get(test, "causes") || cw_yaml_get(test, "counts");
}

static gboolean lists(CwYaml *choices, const char *text)
{
    for (guint i = 0; i < cw_yaml_count(choices); i++)
        if (g_strcmp0(cw_yaml_item(choices, i)->text, text) == 0)
            return TRUE;
    return FALSE;
}

static gboolean allows(const CwYaml *entry, const char *key, const char *text)
{
    CwYaml *choices = cw_yaml_get(entry, key);

    return !choices || lists(choices, text);
}

static gboolean matches(const CwYaml *entry, const CwFinding *finding)
{
    CwYaml *targets = cw_yaml_get(entry, "targets");

    for (char **target = finding->targets; targets && *target; target++)
        if (!lists(targets, *target))
            return FALSE;
    return (!targets || cw_yaml_count(targets) == g_strv_length(finding->targets)) &&
           allows(entry, "message", finding->message) && allows(entry, "field", finding->field) &&
           allows(entry, "kind", cw_kind_name(finding->kind)) &&
           allows(entry, "side", cw_side_names[finding->side]);
}

static gboolean check_findings(CwYaml *entries, const CwResult *result, CwSeverity severity,
                               GError **error)
{
    static const char *const keys[] = { "message", "field", "kind", "side", "targets", NULL };
    guint count = cw_yaml_count(entries);
    g_autofree gboolean *is_met = g_new0(gboolean, count + 1);

    for (guint i = 0; entries && i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];
        gboolean is_expected = finding->severity != severity;

        for (guint k = 0; finding->severity == severity && k < count; k++)
            if (matches(cw_yaml_item(entries, k), finding))
                is_expected = is_met[k] = TRUE;
        if (!is_expected) {
            g_autofree char *targets = g_strjoinv(", ", finding->targets);

            return cw_yaml_fail(
                entries, error,
                "not expected: {message: %s, field: %s, kind: %s, side: %s, targets: [%s]}",
                finding->message, finding->field, cw_kind_name(finding->kind),
                cw_side_names[finding->side], targets);
        }
    }
    for (guint k = 0; k < count; k++) {
        if (!cw_yaml_mapping(cw_yaml_item(entries, k), "a finding", keys, error))
            return FALSE;
        if (!is_met[k])
            return cw_yaml_fail(cw_yaml_item(entries, k), error, "this finding was not reported");
    }
    return TRUE;
}

static gboolean check_number(const CwYaml *node, const char *what, guint64 actual, GError **error)
{
    guint64 expected = actual;

    return cw_yaml_unsigned(node, what, 0, G_MAXUINT64, &expected, error) &&
           (actual == expected ||
            cw_yaml_fail(node, error, "%s is %" G_GUINT64_FORMAT, what, actual));
}

static gboolean check_counts(const CwYaml *counts, const CwResult *result, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(0, NULL, TRUE);

    for (const CwJsonMember *member = cw_json_counts; member->key; member++) {
        g_ptr_array_add(keys, (gpointer)member->key);
        if (!check_number(cw_yaml_get(counts, member->key), member->key,
                          G_STRUCT_MEMBER(guint64, &result->counts, member->offset), error))
            return FALSE;
    }
    return cw_yaml_mapping(counts, "counts", (const char *const *)keys->pdata, error);
}

gboolean cw_expectation_check(const CwYaml *test, const CwResult *result, GError **error)
{
    g_autoptr(GPtrArray) causes = cw_causes_new(result);
    guint error_causes = 0;

    for (guint i = 0; i < causes->len; i++)
        error_causes += cw_cause_finding(causes->pdata[i])->severity == CW_SEVERITY_ERROR;
    return check_findings(cw_yaml_get(test, "errors"), result, CW_SEVERITY_ERROR, error) &&
           check_findings(cw_yaml_get(test, "warnings"), result, CW_SEVERITY_WARNING, error) &&
           check_number(cw_yaml_get(test, "causes"), "causes", error_causes, error) &&
           check_counts(cw_yaml_get(test, "counts"), result, error);
}
