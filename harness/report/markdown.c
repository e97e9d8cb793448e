#include "report/formats.h"

#include "report/cause.h"
#include "report/coverage.h"
#include "report/diagnostic.h"
#include "report/escape.h"
#include "report/table.h"
#include "report/wording.h"

/* A step summary may hold 1 MiB, which other steps' output shares. */
enum { BUDGET = 512 * 1024, MOST_OTHERS = 40 };

static void append_text(GString *out, const char *text)
{
    g_autofree char *escaped = cw_escape(text);

    for (const char *at = escaped; *at; at++) {
        gboolean is_inside_word =
            *at == '_' && at > escaped && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);

        if (*at == '<' || *at == '>' || *at == '&')
            g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else if (!is_inside_word && strchr("\\`*_[]|#~$!@", *at))
            g_string_append_printf(out, "\\%c", *at);
        else
            g_string_append_c(out, *at);
    }
}

/* The fence is longer than any run of backticks within, so nothing can close it early. */
static void append_block(GString *out, const GString *text)
{
    gsize longest = 2;

    if (text->len == 0)
        return;
    for (const char *at = strchr(text->str, '`'); at; at = strchr(at + strspn(at, "`"), '`'))
        longest = MAX(longest, strspn(at, "`"));

    g_autofree char *fence = g_strnfill(longest + 1, '`');

    g_string_append_printf(out, "%stext\n%s%s\n\n", fence, text->str, fence);
}

static void append_table(GString *out, const CwTable *table)
{
    for (guint row = 0; row < table->rows; row++) {
        for (guint column = 0; column < table->columns; column++) {
            const CwCell *cell = cw_table_cell(table, row, column);
            const char *mark = cell->ink == CW_INK_RED || cell->ink == CW_INK_YELLOW ? "**" : "";
            g_autofree char *text = g_strchug(g_strdelimit(g_strdup(cell->text), "\n", ' '));

            g_string_append_printf(out, "| %s", mark);
            append_text(out, text);
            g_string_append_printf(out, "%s ", mark);
        }
        g_string_append(out, "|\n");
        for (guint column = 0; row == 0 && column < table->columns; column++)
            g_string_append(out, column + 1 < table->columns ? "|---" : "|---|\n");
    }
    g_string_append_c(out, '\n');
}

static void append_paragraph(GString *out, const char *before, const char *text)
{
    if (!text)
        return;
    g_string_append(out, before);
    append_text(out, text);
    g_string_append(out, "\n\n");
}

static void write_troubles(GString *out, const CwResult *result)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) problems = cw_wording_problems(result);
    const CwPen pen = { text, FALSE };

    for (guint i = 0; i < result->stale->len && text->len < BUDGET / 8; i++)
        cw_pen_labelled(&pen, 0, CW_INK_PLAIN, "error", result->stale->pdata[i]);
    for (guint i = 0; i < problems->len && text->len < BUDGET / 4; i++)
        cw_pen_labelled(&pen, 0, CW_INK_PLAIN, "incomplete", problems->pdata[i]);
    append_block(out, text);
}

static void write_cause(GString *out, const GPtrArray *cause)
{
    const CwFinding *finding = cw_cause_finding(cause);
    g_autofree char *subject = cw_finding_subject(finding);
    g_autofree char *title = g_strdup_printf("%s: %s (%s)", cw_wording_severity(finding), subject,
                                             cw_kind_name(finding->kind));
    g_autofree char *others = cw_cause_others(cause, MOST_OTHERS);
    g_autoptr(GString) text = g_string_new(NULL);

    append_paragraph(out, "### ", title);
    cw_diagnostic_write(&(CwPen){ text, FALSE }, finding, others);
    append_block(out, text);
}

static void write_statement(GString *out, const CwResult *result)
{
    g_autofree char *counts = cw_wording_counts(result);
    g_autofree char *covered = cw_coverage_summary(result);
    g_autoptr(GString) gaps = g_string_new(NULL);
    const CwPen pen = { gaps, FALSE };

    append_paragraph(out, "**Checked:** ", counts);
    append_paragraph(out, "**Covered:** ", covered);
    cw_coverage_write_gaps(&pen, result, FALSE);
    for (guint i = 0; i < result->notes->len && gaps->len < BUDGET / 8; i++)
        cw_pen_labelled(&pen, 0, CW_INK_PLAIN, "note", result->notes->pdata[i]);
    append_block(out, gaps);
}

void cw_markdown_write(GString *out, const CwResult *result, const CwStyle *style G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) causes = cw_causes_new(result);
    g_autofree char *reason = cw_wording_verdict(result);
    g_autofree char *title = g_strdup_printf("crosswire %s: %s", result->command,
                                             cw_verdict_names[cw_result_verdict(result)]);
    gsize limit = out->len + BUDGET;
    guint left_out = causes->len + result->layouts->len;

    append_paragraph(out, "## ", title);
    append_paragraph(out, "", reason);
    write_troubles(out, result);
    if (result->grid) {
        g_autoptr(CwTable) grid = cw_table_of_pairs(result, FALSE);
        g_autofree char *legend = cw_wording_legend(result);

        append_table(out, grid);
        append_paragraph(out, "", legend);
    }
    for (guint i = 0; i < causes->len && out->len < limit; i++, left_out--)
        write_cause(out, causes->pdata[i]);
    for (guint i = 0; i < result->layouts->len && out->len < limit; i++, left_out--) {
        g_autoptr(CwTable) table = cw_table_of_layout(result->layouts->pdata[i]);

        append_table(out, table);
    }
    if (left_out > 0)
        g_string_append_printf(
            out, "%u more are left out for room; the HTML report has them all.\n\n", left_out);
    write_statement(out, result);
}
