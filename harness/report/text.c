#include "report/formats.h"

#include "report/cause.h"
#include "report/coverage.h"
#include "report/diagnostic.h"
#include "report/table.h"
#include "report/wording.h"

enum { MOST_IN_FULL = 40, MOST_OTHERS = 40, WIDEST_HEADINGS = 72 };

/* Leaves one empty line after what was written before, if anything was. */
static void start_paragraph(const CwPen *pen, gsize start)
{
    if (pen->out->len > start && !g_str_has_suffix(pen->out->str, "\n\n"))
        g_string_append_c(pen->out, '\n');
}

static void write_layouts(const CwPen *pen, const CwResult *result)
{
    for (guint i = 0; i < result->layouts->len; i++) {
        g_autoptr(CwTable) table = cw_table_of_layout(result->layouts->pdata[i]);

        cw_table_write(pen, table);
        g_string_append_c(pen->out, '\n');
    }
    if (result->layouts->len > 0) {
        cw_pen_write(pen, CW_INK_DIM, CW_LAYOUT_LEGEND);
        g_string_append(pen->out, "\n\n");
    }
}

static void write_findings(const CwPen *pen, const CwResult *result, gboolean full)
{
    g_autoptr(GPtrArray) causes = cw_causes_new(result);

    for (guint i = 0; i < causes->len; i++) {
        const CwFinding *finding = cw_cause_finding(causes->pdata[i]);
        g_autofree char *others = cw_cause_others(causes->pdata[i], full ? 0 : MOST_OTHERS);

        if (!full && i >= MOST_IN_FULL) {
            cw_diagnostic_headline(pen, finding);
            continue;
        }
        cw_diagnostic_write(pen, finding, others);
        g_string_append(pen->out, finding->brief ? "" : "\n");
    }
    for (guint i = 0; i < result->stale->len; i++)
        cw_pen_labelled(pen, 0, CW_INK_RED, "error", result->stale->pdata[i]);
}

static void write_grid(const CwPen *pen, const CwResult *result)
{
    g_autofree char *headings = g_strjoinv("  ", result->targets);
    g_autoptr(CwTable) table = cw_table_of_pairs(result, strlen(headings) > WIDEST_HEADINGS);
    g_autofree char *legend = cw_wording_legend(result);

    cw_table_write(pen, table);
    if (legend) {
        cw_pen_write(pen, CW_INK_DIM, legend);
        cw_pen_end_line(pen);
    }
}

static void write_statement(const CwPen *pen, const CwResult *result, gboolean full)
{
    static const CwInk inks[] = { CW_INK_GREEN, CW_INK_RED, CW_INK_YELLOW };
    CwVerdict verdict = cw_result_verdict(result);
    g_autofree char *counts = cw_wording_counts(result);
    g_autofree char *covered = cw_coverage_summary(result);
    g_autofree char *reason = cw_wording_verdict(result);

    cw_pen_labelled(pen, 0, CW_INK_BOLD, "checked", counts);
    cw_pen_labelled(pen, 0, CW_INK_BOLD, "covered", covered);
    if (full)
        cw_coverage_write_messages(pen, result);
    cw_coverage_write_gaps(pen, result, full);
    for (guint i = 0; i < result->notes->len; i++)
        cw_pen_labelled(pen, 0, CW_INK_BOLD, "note", result->notes->pdata[i]);
    cw_pen_labelled(pen, 0, inks[verdict], cw_verdict_names[verdict], reason);
}

void cw_text_write(GString *out, const CwResult *result, const CwStyle *style)
{
    const CwPen pen = { out, style->colour };
    g_autofree char *counts = cw_wording_counts(result);
    gsize start = out->len;

    /* A run that did not start has only its problems to show. */
    if (!counts && result->findings->len == 0 && result->problems->len > 0)
        return;
    write_layouts(&pen, result);
    write_findings(&pen, result, style->full);
    start_paragraph(&pen, start);
    if (result->grid)
        write_grid(&pen, result);
    start_paragraph(&pen, start);
    write_statement(&pen, result, style->full);
}
