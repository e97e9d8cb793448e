#include "report/report.h"

#include "base/error.h"
#include "base/file.h"
#include "report/formats.h"

const char *const cw_format_names[] = { "text",     "json", "junit", "sarif",
                                        "markdown", "html", "tap",   NULL };

static const struct {
    const char *ending;
    void (*write)(GString *out, const CwResult *result, const CwStyle *style);
} formats[] = {
    [CW_FORMAT_TEXT] = { NULL, cw_text_write },
    [CW_FORMAT_JSON] = { ".json", cw_json_write },
    [CW_FORMAT_JUNIT] = { ".xml", cw_junit_write },
    [CW_FORMAT_SARIF] = { ".sarif", cw_sarif_write },
    [CW_FORMAT_MARKDOWN] = { ".md", cw_markdown_write },
    [CW_FORMAT_HTML] = { ".html", cw_html_write },
    [CW_FORMAT_TAP] = { ".tap", cw_tap_write },
};

gboolean cw_format_from_path(const char *path, CwFormat *format, GError **error)
{
    const char *ending = strrchr(path, '.');

    for (guint i = 0; ending && i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].ending && g_ascii_strcasecmp(ending, formats[i].ending) == 0) {
            *format = (CwFormat)i;
            return TRUE;
        }
    }
    return cw_fail(error, CW_ERROR_USAGE,
                   "%s does not end as a report does, so it is not written\n"
                   "hint: the ending picks the format: .json .xml .sarif .md .html .tap",
                   path);
}

void cw_report_write(GString *out, const CwResult *result, CwFormat format, const CwStyle *style)
{
    formats[format].write(out, result, style);
}

gboolean cw_report_save(const char *path, const CwResult *result, const CwStyle *style,
                        GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    CwFormat format = CW_FORMAT_JSON;

    if (!cw_format_from_path(path, &format, error))
        return FALSE;
    cw_report_write(out, result, format, style);
    return cw_file_replace(path, out, error);
}
