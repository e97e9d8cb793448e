/* Counts how the fields of decoded messages change, and finds the cause that explains them all. */
#pragma once

#include "compare/difference.h"
#include "diff/tally.h"

/*
 * Counts a difference between `values`, which a pair decodes to; `record` is the first of the pair.
 * Returns TRUE if it has counted the rest of the list that the difference is in as well.
 */
gboolean cw_changes_count(CwTallies *tallies, const CwRecord *record, CwValue *const values[2],
                          const CwDifference *difference);

/* Gives each tally that this module made its kind, and finds its first instance on the wire. */
void cw_changes_conclude(CwTallies *tallies, CwCluster *cluster);
