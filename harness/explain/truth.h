/* Blames for peers that contradict a vector, where no peer that is right can be their pivot. */
#pragma once

#include "explain/blame.h"

/* How many bytes of a peer's encoding are not the vector's; 0 if it is right. */
gsize cw_truth_distance(const CwTrial *trial, guint peer, GBytes *truth);

/* The lab's pivot encodes the trial, but not as `truth`. Blames `peers` for where it differs. */
void cw_explain_untrue_bytes(CwLab *lab, CwTrial *trial, GBytes *truth, CwPeerSet peers,
                             GPtrArray *blames);

/* The lab's pivot accepts the reading, but not as `expected`. Blames each peer that errs there too.
 */
void cw_explain_untrue_value(CwLab *lab, CwReading *reading, const CwValue *expected,
                             GPtrArray *blames);
