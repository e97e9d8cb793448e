/* A finding as text, in the manner of a compiler's diagnostic. */
#pragma once

#include "finding/finding.h"
#include "report/pen.h"

/* The first line alone. */
void cw_diagnostic_headline(const CwPen *pen, const CwFinding *finding);

/* The example, and a row of bytes for each group of targets. */
void cw_diagnostic_example(const CwPen *pen, const CwFinding *finding);

/* All of it. `others` says where else its cause shows, or is NULL. */
void cw_diagnostic_write(const CwPen *pen, const CwFinding *finding, const char *others);
