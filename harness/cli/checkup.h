/* A run of a codec that the gate judges: what check, replay and accept share. */
#pragma once

#include "cli/options.h"
#include "finding/result.h"

/* Checks the suite, or replays `captures` if that is not NULL. The gate is not yet applied. */
CwResult *cw_checkup_run(const CwOptions *options, const CwSuite *suite, const GPtrArray *captures,
                         GError **error);
