/* Finds the earlier case that made a later one die, by damaging the heap or leaving state behind.
 */
#pragma once

#include "peer/peer.h"

/*
 * The last request of `history` died after the others, and does not alone. Returns the place of
 * the one that it needs in order to die, or -1 if the death does not come again.
 */
gssize cw_culprit_find(CwPeer *peer, const CwBatch *history);
