/* Two captures, message by message and field by field. */
#pragma once

#include "engine/job.h"
#include "finding/result.h"

typedef struct {
    const char *paths[2];
    const char *const *ignored; /* "field" or "message.field", with * and ?; NULL for none */
    gboolean architecture_only; /* plain changes of value are warnings */
} CwDiffRequest;

/* With no codec in the suite, it compares frames, or else whole streams, by their bytes. */
CwResult *cw_engine_diff(const CwJob *job, const CwDiffRequest *request);
