/* The statement of which fields were exercised, and which were not. */
#pragma once

#include "engine/run.h"

/* Asks the reference which parts of each message its decoders have produced. */
void cw_coverage_note_decoded(CwRun *run);

void cw_coverage_state(const CwInquiry *inquiry, CwResult *result);
