/*
 * The engine's jobs. None fails: whatever kept one from being done in full, even from starting,
 * is among the problems of its result.
 */
#pragma once

#include "engine/job.h"
#include "finding/result.h"

/* The suite's vectors and captures, and generated values, on every target. */
CwResult *cw_engine_check(const CwJob *job);

/* The job's captures alone. */
CwResult *cw_engine_replay(const CwJob *job);
