/* Holds decoders to each other on bytes that someone really sent: a vector's, or a capture's. */
#pragma once

#include "explain/blame.h"

/* The lab's pivot if it accepted the reading, or else the first peer that did, or -1. */
gint cw_dissent_pivot(const CwLab *lab, const CwReading *reading);

/* The peers that disagree with that one; or all, if none accepts the bytes or reads them all. */
CwPeerSet cw_dissent_peers(const CwLab *lab, const CwReading *reading);

/* Adds blames for them, except for `explained` peers, whose reading is known to be out of step. */
void cw_dissent_explain(CwLab *lab, CwReading *reading, CwPeerSet explained, GPtrArray *blames);
