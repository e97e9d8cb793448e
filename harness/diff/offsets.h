/* Compares pairs of frames or whole streams by their bytes, and names swaps and widths by offset.
 */
#pragma once

#include "diff/tally.h"

/* `records` are of the first capture. Each has a partner with other bytes. */
void cw_offsets_compare(const GPtrArray *records, CwTallies *tallies);
