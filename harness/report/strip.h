/* A finding's bytes in HTML: a strip for each group of targets, coloured by field. */
#pragma once

#include "finding/finding.h"

void cw_strips_write(GString *out, const CwFinding *finding);
