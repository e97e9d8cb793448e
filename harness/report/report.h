/* Reports: the views of a result that has been through cw_result_finish(). */
#pragma once

#include "finding/result.h"

typedef enum {
    CW_FORMAT_TEXT,
    CW_FORMAT_JSON,
    CW_FORMAT_JUNIT,
    CW_FORMAT_SARIF,
    CW_FORMAT_MARKDOWN,
    CW_FORMAT_HTML,
    CW_FORMAT_TAP,
} CwFormat;

/* The names that --format takes, by value, ending with NULL. */
extern const char *const cw_format_names[];

typedef struct {
    gboolean colour;
    gboolean full; /* list every message and field, where a long list would be cut short */
} CwStyle;

/* The format that the ending of `path` stands for. */
gboolean cw_format_from_path(const char *path, CwFormat *format, GError **error);

/* Appends the report to `out`. The text report leaves the result's problems to the caller. */
void cw_report_write(GString *out, const CwResult *result, CwFormat format, const CwStyle *style);

/* Replaces `path` atomically with the report in the format of its ending. */
gboolean cw_report_save(const char *path, const CwResult *result, const CwStyle *style,
                        GError **error);
