/* The writers behind cw_report_write(), each in the file of its name. */
#pragma once

#include "report/report.h"

void cw_text_write(GString *out, const CwResult *result, const CwStyle *style);
void cw_json_write(GString *out, const CwResult *result, const CwStyle *style);
void cw_junit_write(GString *out, const CwResult *result, const CwStyle *style);
void cw_sarif_write(GString *out, const CwResult *result, const CwStyle *style);
void cw_markdown_write(GString *out, const CwResult *result, const CwStyle *style);
void cw_html_write(GString *out, const CwResult *result, const CwStyle *style);
void cw_tap_write(GString *out, const CwResult *result, const CwStyle *style);
