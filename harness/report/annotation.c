#include "report/annotation.h"

#include "report/cause.h"
#include "report/diagnostic.h"
#include "report/escape.h"
#include "report/location.h"
#include "report/wording.h"

static void append_encoded(GString *out, const char *text, const char *special)
{
    g_autoptr(GString) escaped = g_string_new(NULL);

    cw_escape_lines(escaped, text, "");
    for (const char *at = g_strchomp(escaped->str); *at; at++) {
        if (strchr(special, *at))
            g_string_append_printf(out, "%%%02X", *at);
        else
            g_string_append_c(out, *at);
    }
}

static void write_command(GString *out, const char *level, const CwLocation *location,
                          const char *title, const char *text)
{
    g_string_append_printf(out, "::%s ", level);
    if (location) {
        g_string_append(out, "file=");
        append_encoded(out, location->path, "%\n:,");
        g_string_append_printf(out, ",line=%u,", location->line);
    }
    g_string_append(out, "title=");
    append_encoded(out, title, "%\n:,");
    g_string_append(out, "::");
    append_encoded(out, text, "%\n");
    g_string_append_c(out, '\n');
}

static void write_cause(GString *out, const CwResult *result, const GPtrArray *cause,
                        const char *root)
{
    const CwFinding *finding = cw_cause_finding(cause);
    const char *level = cw_result_fails_on(result, finding) ? "error"
                        : finding->accepted                 ? "notice"
                                                            : "warning";
    g_auto(CwLocation) location = cw_location_of(result, finding, root);
    g_autofree char *subject = cw_finding_subject(finding);
    g_autofree char *title = g_strdup_printf("%s [%s]", subject, cw_kind_name(finding->kind));
    g_autofree char *others = cw_cause_others(cause, 10);
    g_autoptr(GString) text = g_string_new(NULL);

    cw_diagnostic_write(&(CwPen){ text, FALSE }, finding, others);
    write_command(out, level, finding->file || result->suite ? &location : NULL, title, text->str);
}

void cw_annotations_write(GString *out, const CwResult *result)
{
    g_autoptr(GPtrArray) causes = cw_causes_new(result);
    g_autoptr(GPtrArray) problems = cw_wording_problems(result);
    g_autofree char *root = cw_location_root();

    for (guint i = 0; i < causes->len; i++)
        write_cause(out, result, causes->pdata[i], root);
    for (guint i = 0; i < result->stale->len; i++)
        write_command(out, "error", NULL, "stale acceptance", result->stale->pdata[i]);
    for (guint i = 0; i < problems->len; i++)
        write_command(out, "error", NULL, "incomplete", problems->pdata[i]);
}
