/* Explains pairs of which the decoder reads one message but not the other. */
#pragma once

#include "diff/tally.h"

typedef struct CwMisfits CwMisfits;

CwMisfits *cw_misfits_new(CwCluster *cluster);
void cw_misfits_free(CwMisfits *misfits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwMisfits, cw_misfits_free)

/* `record` is of the first capture, and `sound` is the capture whose message was read in full. */
void cw_misfits_add(CwMisfits *misfits, const CwRecord *record, guint sound);

/*
 * Lays the other message along the sound one's fields, and counts those that have another width or
 * byte order. Returns the records of the pairs that this does not explain; free the array.
 */
GPtrArray *cw_misfits_explain(const CwMisfits *misfits, CwTallies *tallies);
