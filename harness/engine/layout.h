/* Struct layouts side by side, for users who send structs as they lie in memory. */
#pragma once

#include "engine/job.h"
#include "finding/result.h"

/* The sources of the job's suite are the headers. `types` are names, or NULL for all of theirs. */
CwResult *cw_engine_layout(const CwJob *job, const char *const *types);
