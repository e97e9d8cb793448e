/* Captured traffic as a source of cases. */
#pragma once

#include "engine/run.h"

/*
 * Has every peer decode and re-encode each message of the captures at `paths`. Runners answer with
 * digests, and only messages whose digests differ are looked into. With `seeds`, the first few of
 * each message are kept for generation.
 */
void cw_replay(CwRun *run, const GPtrArray *paths, gboolean seeds);
