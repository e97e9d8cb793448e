/* From a result to reports and an exit status. */
#pragma once

#include "cli/options.h"

/* Writes the reports that the options ask for, and the problems to standard error. */
CwVerdict cw_outcome_deliver(const CwOptions *options, CwResult *result);
