#include "report/formats.h"

#include "report/cause.h"
#include "report/coverage.h"
#include "report/markup.h"
#include "report/page.h"
#include "report/strip.h"
#include "report/table.h"
#include "report/wording.h"

static void write_head(GString *out, const CwResult *result)
{
    static const char *const style[] = { CW_PAGE_CSS, NULL };

    g_string_append(out,
                    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n");
    cw_markup_wrap(out, "<title>crosswire ", result->command, ": ");
    g_string_append_printf(out, "%s</title>\n", cw_verdict_names[cw_result_verdict(result)]);

    g_autofree char *text = g_strjoinv("\n", (GStrv)style);

    g_string_append_printf(out, "<style>\n%s</style>\n</head>\n", text);
}

static void write_summary(GString *out, const CwResult *result)
{
    const char *verdict = cw_verdict_names[cw_result_verdict(result)];
    g_autofree char *reason = cw_wording_verdict(result);
    g_autofree char *counts = cw_wording_counts(result);
    g_autoptr(GPtrArray) problems = cw_wording_problems(result);

    cw_markup_wrap(out, "<header><p class=\"quiet\">crosswire ", result->command, "");
    cw_markup_wrap(out, " &middot; ", result->suite, "");
    g_string_append_printf(out, "</p>\n<h1><span class=\"badge %s\">%s</span> ", verdict, verdict);
    cw_markup_wrap(out, "", reason, "</h1>\n");
    cw_markup_wrap(out, "<p>Checked ", counts, ".</p>\n");
    g_string_append(out, "</header>\n");
    for (guint i = 0; i < result->stale->len; i++)
        cw_markup_wrap(out, "<pre class=\"card error\">", result->stale->pdata[i], "</pre>\n");
    for (guint i = 0; i < problems->len; i++)
        cw_markup_wrap(out, "<pre class=\"card warning\">", problems->pdata[i], "</pre>\n");
}

static void write_pair(GString *out, const CwResult *result, guint sender, guint receiver)
{
    static const char *const symbols[] = { "&ndash;", "(&#10003;)", "&#10003;", "!", "&#10007;" };
    CwPairState state = cw_result_pair(result, sender, receiver);
    g_autofree char *pair =
        g_strdup_printf("%s to %s", result->targets[sender], result->targets[receiver]);

    g_string_append_printf(out, "<td class=\"%s\"", cw_pair_names[state]);
    cw_markup_wrap(out, " title=\"", pair, ": ");
    g_string_append_printf(out, "%s\">", cw_wording_pair_meaning(state));
    if (state < CW_PAIR_WARNS) {
        g_string_append_printf(out, "%s</td>", symbols[state]);
        return;
    }
    cw_markup_wrap(out, "<a href=\"#findings\" data-pair=\"", pair, "\"");
    g_string_append_printf(out, " data-sender=\"%u\" data-receiver=\"%u\">%s</a></td>", sender,
                           receiver, symbols[state]);
}

static void write_grid(GString *out, const CwResult *result)
{
    g_string_append(out,
                    "<h2>Who understands whom</h2>\n<div class=\"scroll\"><table class=\"grid\">\n"
                    "<tr><td class=\"quiet\">sender \\ receiver</td>");
    for (char **target = result->targets; *target; target++)
        cw_markup_wrap(out, "<th scope=\"col\">", *target, "</th>");
    for (guint sender = 0; result->targets[sender]; sender++) {
        cw_markup_wrap(out, "</tr>\n<tr><th scope=\"row\">", result->targets[sender], "</th>");
        for (guint receiver = 0; result->targets[receiver]; receiver++)
            write_pair(out, result, sender, receiver);
    }
    g_string_append(out,
                    "</tr>\n</table></div>\n<p class=\"quiet\">&#10003; agrees &emsp; "
                    "&#10007; error &emsp; ! warning &emsp; (&#10003;) follows from equal bytes "
                    "&emsp; &ndash; not covered. Choose a cell to see its findings.</p>\n");
}

/* For the grid's filter, a number for each target: 0 if it is not blamed, else its group's. */
static void write_roles(GString *out, const CwResult *result, const GPtrArray *cause)
{
    const CwFinding *finding = cw_cause_finding(cause);
    g_auto(GStrv) blamed = cw_cause_targets(cause);

    g_string_append(out, " data-roles=\"");
    for (char **target = result->targets; *target; target++) {
        guint role = blamed[0] && !cw_targets_have(blamed, *target) ? 0 : 1;

        for (guint i = 0; role == 1 && i < finding->groups->len; i++) {
            const CwGroup *group = finding->groups->pdata[i];

            if (cw_targets_have(group->targets, *target))
                role = i + 2;
        }
        g_string_append_printf(out, "%u ", role);
    }
    g_string_append_c(out, '"');
}

static void write_details(GString *out, const CwFinding *finding, const char *others)
{
    g_string_append(out, "<dl>");
    cw_markup_wrap(out, "<dt>Reason</dt><dd>", finding->accepted, "</dd>");
    cw_markup_wrap(out, "<dt>Also in</dt><dd>", others, "</dd>");
    cw_markup_wrap(out, "<dt>Effect</dt><dd>", finding->effect, "</dd>");
    cw_markup_wrap(out, "<dt>Hint</dt><dd>", finding->hint, "</dd>");
    cw_markup_wrap(out, "<dt>Rerun</dt><dd><code>", finding->rerun, "</code></dd>");
    g_string_append(out, "</dl>");
}

static void write_cause(GString *out, const CwResult *result, const GPtrArray *cause)
{
    const CwFinding *finding = cw_cause_finding(cause);
    const char *severity = cw_wording_severity(finding);
    g_autofree char *subject = cw_finding_subject(finding);
    g_autofree char *place = cw_wording_place(finding);
    g_autofree char *example = cw_wording_example(finding);
    g_autofree char *others = cw_cause_others(cause, 0);
    g_autofree char *source =
        finding->source ? g_strchug(g_strdelimit(g_strdup(finding->source), "\t", ' ')) : NULL;

    g_string_append_printf(out, "<article class=\"card %s\"", severity);
    cw_markup_wrap(out, " id=\"", finding->cause, "");
    g_string_append_printf(out, "-%s\"", severity);
    write_roles(out, result, cause);
    g_string_append_printf(
        out,
        ">\n<h3><span class=\"badge %s\">%s</span> <span class=\"kind\" title=\"%s\">%s</span> ",
        severity, severity, cw_kind_meaning(finding->kind), cw_kind_name(finding->kind));
    cw_markup_wrap(out, "<code>", subject, "</code> ");
    cw_markup_wrap(out, "", finding->summary, "");
    g_string_append(out, "</h3>\n<p>");
    cw_markup_wrap(out, "<span class=\"quiet\">", place, "</span> ");
    cw_markup_wrap(out, "<code class=\"source\">", source, "</code>");
    g_string_append(out, "</p>\n");
    cw_markup_wrap(out, "<p><code>", example, "</code></p>\n");
    if (!finding->brief)
        cw_strips_write(out, finding);
    write_details(out, finding, others);
    g_string_append(out, "</article>\n");
}

static void write_findings(GString *out, const CwResult *result)
{
    g_autoptr(GPtrArray) causes = cw_causes_new(result);

    g_string_append(
        out, "<h2 id=\"findings\">Findings</h2>\n<p class=\"filter\">"
             "<input type=\"search\" placeholder=\"Filter by message, field, kind or target\" "
             "aria-label=\"Filter\"> <button hidden></button> <output></output></p>\n");
    for (guint i = 0; i < causes->len; i++)
        write_cause(out, result, causes->pdata[i]);
}

static void write_layout(GString *out, const CwLayout *layout)
{
    g_autoptr(CwTable) table = cw_table_of_layout(layout);

    g_string_append(out, "<div class=\"scroll\"><table class=\"list layout\">\n");
    for (guint row = 0; row < table->rows; row++) {
        g_string_append(out, "<tr>");
        for (guint column = 0; column < table->columns; column++) {
            const CwCell *cell = cw_table_cell(table, row, column);

            if (row == 0 || column == 0)
                cw_markup_wrap(out, "<th>", cell->text, "</th>");
            else if (cell->ink == CW_INK_YELLOW)
                cw_markup_wrap(out, "<td><mark>", cell->text, "</mark></td>");
            else
                cw_markup_wrap(out, "<td>", cell->text, "</td>");
        }
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</table></div>\n");
}

static void write_messages(GString *out, const CwResult *result)
{
    g_string_append(
        out, "<details><summary>Every message and field</summary>\n"
             "<div class=\"scroll\"><table class=\"list\">\n<tr><th>message</th><th>cases</th>");
    for (CwFieldState state = CW_FIELD_LOCATED; state <= CW_FIELD_EXCLUDED; state++)
        g_string_append_printf(out, "<th>%s</th>", cw_coverage_state_label(state));
    for (guint i = 0; i < result->coverage->len; i++) {
        const CwCoverage *coverage = result->coverage->pdata[i];

        cw_markup_wrap(out, "</tr>\n<tr><th>", coverage->message, "</th>");
        g_string_append_printf(out, "<td>%" G_GUINT64_FORMAT "</td>", coverage->cases);
        for (CwFieldState state = CW_FIELD_LOCATED; state <= CW_FIELD_EXCLUDED; state++) {
            g_autofree char *fields = cw_coverage_fields(coverage, state);

            cw_markup_wrap(out, "<td>", fields ? fields : "", "</td>");
        }
    }
    g_string_append(out, "</tr>\n</table></div></details>\n");
}

static void write_coverage(GString *out, const CwResult *result)
{
    g_autofree char *summary = cw_coverage_summary(result);
    g_autoptr(GString) gaps = g_string_new(NULL);

    cw_coverage_write_gaps(&(CwPen){ gaps, FALSE }, result, TRUE);
    cw_markup_wrap(out, "<h2>Coverage</h2>\n<p>", summary, ".</p>\n");
    cw_markup_wrap(out, "<pre class=\"card\">", gaps->len > 0 ? gaps->str : NULL, "</pre>\n");
    if (summary)
        write_messages(out, result);
    for (guint i = 0; i < result->notes->len; i++)
        cw_markup_wrap(out, "<p><b>Note:</b> ", result->notes->pdata[i], "</p>\n");
}

void cw_html_write(GString *out, const CwResult *result, const CwStyle *style G_GNUC_UNUSED)
{
    static const char *const script[] = { CW_PAGE_JS, NULL };
    g_autofree char *code = g_strjoinv("\n", (GStrv)script);

    write_head(out, result);
    g_string_append(out, "<body>\n");
    write_summary(out, result);
    if (result->grid)
        write_grid(out, result);
    if (result->findings->len > 0)
        write_findings(out, result);
    if (result->layouts->len > 0)
        g_string_append(out, "<h2>Layouts</h2>\n<p class=\"quiet\">" CW_LAYOUT_LEGEND ".</p>\n");
    for (guint i = 0; i < result->layouts->len; i++)
        write_layout(out, result->layouts->pdata[i]);
    write_coverage(out, result);
    if (result->findings->len > 0)
        g_string_append_printf(out, "<script>\n%s</script>\n", code);
    g_string_append(out, "</body>\n</html>\n");
}
