/* Writing canonical vectors from what all targets agree on. */
#pragma once

#include "engine/job.h"
#include "finding/result.h"

/*
 * Records from the job's captures, or from generated values if it has none, into the file at `path`
 * or, if that is NULL, one that the suite lists. Unless `replace`, a change that would remove a
 * recorded vector is shown as a problem, and the file is left as it is.
 */
CwResult *cw_engine_record(const CwJob *job, const char *path, gboolean replace);
