#include "cli/outcome.h"

#include "cli/console.h"
#include "report/annotation.h"
#include "report/pen.h"

#include <stdio.h>
#include <unistd.h>

/* A report that cannot be written is a problem, which the others must then show too. */
static void save_reports(const CwOptions *options, CwResult *result)
{
    const CwStyle style = { .full = options->coverage };
    g_autoptr(GPtrArray) saved = g_ptr_array_new();

    for (guint i = 0; i < options->reports->len; i++) {
        g_autoptr(GError) error = NULL;

        if (cw_report_save(options->reports->pdata[i], result, &style, &error))
            g_ptr_array_add(saved, options->reports->pdata[i]);
        else
            cw_result_add_problem(result, "%s", error->message);
    }
    for (guint i = 0; saved->len < options->reports->len && i < saved->len; i++)
        cw_report_save(saved->pdata[i], result, &style, NULL);
}

/* The runner reads both streams, and a report that a program will read must stay alone on its. */
static void annotate(const CwOptions *options, const CwResult *result)
{
    g_autoptr(GString) lines = g_string_new(NULL);

    if (g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") != 0)
        return;
    cw_annotations_write(lines, result);
    (void)fputs(lines->str, options->format == CW_FORMAT_TEXT ? stdout : stderr);
}

CwVerdict cw_outcome_deliver(const CwOptions *options, CwResult *result)
{
    const CwStyle style = { cw_pen_wants_colour(STDOUT_FILENO), options->coverage };
    g_autoptr(GString) report = g_string_new(NULL);

    result->strict = result->strict || options->strict;
    cw_result_finish(result);
    save_reports(options, result);
    cw_report_write(report, result, options->format, &style);
    cw_console_print(report);
    annotate(options, result);

    gboolean is_printed = cw_console_flush();
    CwVerdict verdict = cw_result_verdict(result);

    for (guint i = 0; i < result->problems->len; i++)
        cw_console_error(result->problems->pdata[i]);
    return is_printed || verdict == CW_VERDICT_FAIL ? verdict : CW_VERDICT_INCOMPLETE;
}
