#include "report/wording.h"

#include "report/cause.h"

void cw_wording_number(GString *out, const char *before, guint64 number, const char *after)
{
    gsize start = g_string_append(out, before)->len;

    g_string_append_printf(out, "%" G_GUINT64_FORMAT, number);
    for (gsize end = out->len; end > start + 3; end -= 3)
        g_string_insert_c(out, (gssize)end - 3, ',');
    g_string_append(out, after);
}

void cw_wording_count(GString *out, guint64 count, const char *noun)
{
    cw_wording_number(out, "", count, " ");
    g_string_append_printf(out, "%s%s", noun, count == 1 ? "" : "s");
}

void cw_wording_list(GString *out, const char *const *names, gsize count, gsize most)
{
    gsize shown = most == 0 || count <= most + 1 ? count : most;

    for (gsize i = 0; i < shown; i++)
        g_string_append_printf(out, "%s%s", i > 0 ? ", " : "", names[i]);
    if (shown < count)
        g_string_append_printf(out, " and %zu more", count - shown);
}

const char *cw_wording_severity(const CwFinding *finding)
{
    return finding->accepted ? "accepted" : cw_severity_names[finding->severity];
}

char *cw_wording_headline(const CwFinding *finding)
{
    g_autofree char *subject = cw_finding_subject(finding);

    return g_strconcat(subject, *subject ? " " : "",
                       finding->summary ? finding->summary : "differs", NULL);
}

char *cw_wording_place(const CwFinding *finding)
{
    if (finding->file && finding->line > 0)
        return g_strdup_printf("%s:%u", finding->file, finding->line);
    return g_strdup(finding->file);
}

char *cw_wording_example(const CwFinding *finding)
{
    if (!finding->origin)
        return g_strdup(finding->example);

    GString *out = g_string_new(finding->example);

    g_string_append_printf(out, "%sin %s", finding->example ? ", " : "", finding->origin);
    if (finding->count > 1) {
        g_string_append(out, " and ");
        cw_wording_count(out, finding->count - 1, "other case");
    }
    return g_string_free(out, FALSE);
}

char *cw_wording_group(const CwGroup *group)
{
    g_autofree char *targets = g_strjoinv(", ", group->targets);

    if (!group->label)
        return g_steal_pointer(&targets);
    return g_strconcat(group->label, *targets ? ", " : "", targets, NULL);
}

static void add_count(GString *out, guint64 count, const char *noun)
{
    if (count == 0)
        return;
    g_string_append(out, out->len > 0 ? ", " : "");
    cw_wording_count(out, count, noun);
}

char *cw_wording_counts(const CwResult *result)
{
    const CwCounts *counts = &result->counts;
    g_autoptr(GString) out = g_string_new(NULL);

    add_count(out, counts->vectors, "vector");
    add_count(out, counts->generated, "generated value");
    add_count(out, counts->replayed, "captured message");
    add_count(out, result->layouts->len, "type");
    if (out->len == 0 && counts->ignored == 0 && counts->skipped == 0)
        return NULL;
    if (out->len == 0) {
        g_string_append(out, "nothing");
    } else if (result->targets[0]) {
        g_string_append(out, " on ");
        cw_wording_count(out, g_strv_length(result->targets), "target");
    }
    if (counts->ignored > 0)
        cw_wording_number(out, "; ", counts->ignored, " ignored as out of scope");
    if (counts->skipped > 0)
        cw_wording_number(out, "; ", counts->skipped, " skipped");
    return g_strdup(out->str);
}

const char *cw_wording_no_case(const CwResult *result)
{
    return result->counts.generated > 0 || result->is_whole ? "no case got through"
                                                            : "none was decoded from the captures";
}

static const char *agreement(const CwResult *result)
{
    if (g_strcmp0(result->command, "diff") == 0)
        return "the captures hold the same messages";
    if (g_strv_length(result->targets) == 1)
        return "nothing is wrong on this one target";
    return "all targets agree";
}

char *cw_wording_verdict(const CwResult *result)
{
    g_autoptr(GPtrArray) causes = cw_causes_new(result);
    GString *out = g_string_new(NULL);
    guint by_severity[2] = { 0 };
    guint accepted = 0;

    for (guint i = 0; i < causes->len; i++) {
        const CwFinding *finding = cw_cause_finding(causes->pdata[i]);

        if (finding->accepted)
            accepted++;
        else
            by_severity[finding->severity]++;
    }
    add_count(out, by_severity[CW_SEVERITY_ERROR], "error");
    add_count(out, by_severity[CW_SEVERITY_WARNING], "warning");
    if (result->strict && by_severity[CW_SEVERITY_WARNING] > 0)
        g_string_append(out, " (under --strict)");
    add_count(out, accepted, "accepted finding");
    add_count(out, result->stale->len, "stale acceptance");
    if (result->problems->len > 0 || result->counts.skipped > 0)
        g_string_append_printf(out, "%sthe job was not done in full", out->len > 0 ? "; " : "");
    if (out->len == 0)
        g_string_append(out, agreement(result));
    return g_string_free(out, FALSE);
}

const char *cw_wording_pair(CwPairState state)
{
    static const char *const cells[] = { "-", "(ok)", "ok", "warn", "FAIL" };

    return cells[state];
}

const char *cw_wording_pair_meaning(CwPairState state)
{
    static const char *const meanings[] = {
        "not covered",  "not run, but follows from equal bytes", "agrees", "has a warning",
        "has an error",
    };

    return meanings[state];
}

char *cw_wording_legend(const CwResult *result)
{
    guint count = g_strv_length(result->targets);
    g_autoptr(GString) out = g_string_new(NULL);

    for (CwPairState state = CW_PAIR_UNCHECKED; state < CW_PAIR_AGREES; state++) {
        gboolean occurs = FALSE;

        for (guint i = 0; i < count * count; i++)
            occurs |= cw_result_pair(result, i / count, i % count) == state;
        if (occurs)
            g_string_append_printf(out, "%s\"%s\" is %s", out->len > 0 ? "; " : "",
                                   cw_wording_pair(state), cw_wording_pair_meaning(state));
    }
    return out->len > 0 ? g_strdup(out->str) : NULL;
}

GPtrArray *cw_wording_problems(const CwResult *result)
{
    GPtrArray *problems = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < result->problems->len; i++)
        g_ptr_array_add(problems, g_strdup(result->problems->pdata[i]));
    if (problems->len == 0 && result->counts.skipped > 0) {
        GString *text = g_string_new("skipped ");

        cw_wording_count(text, result->counts.skipped, "captured message");
        g_ptr_array_add(problems, g_string_free(text, FALSE));
    }
    return problems;
}
