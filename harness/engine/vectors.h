/* Canonical vectors as a source of cases. */
#pragma once

#include "engine/run.h"

/* Holds every peer to the suite's vectors. */
void cw_vectors_check(CwRun *run);
