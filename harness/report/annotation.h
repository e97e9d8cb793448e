/* Workflow commands, which GitHub Actions shows beside the source. */
#pragma once

#include "finding/result.h"

/* One line for each cause, stale acceptance and problem. Only ten show, so the worst go first. */
void cw_annotations_write(GString *out, const CwResult *result);
