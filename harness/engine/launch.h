/* From a job to running peers. */
#pragma once

#include "engine/job.h"
#include "finding/result.h"
#include "peer/cluster.h"

/*
 * Builds and starts the codec for the job's targets, and sets the result's targets to the peers
 * that run, in the cluster's order. A target that fails is a problem in the result, and the others
 * go on. Returns NULL if the reference fails, or the job names a message that does not exist.
 */
CwCluster *cw_launch(const CwJob *job, CwResult *result);

/* Whether the job asks for this message; for NULL, whether it asks for all. */
gboolean cw_job_wants(const CwJob *job, const CwMessage *message);

/* Tells the job's watcher, if it has one, what the engine is at. */
void cw_job_progress(const CwJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);
