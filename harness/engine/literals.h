/* The numbers and strings in a codec's source, among which are its magic numbers and versions. */
#pragma once

#include "peer/peer.h"
#include "value/value.h"

/* An array that owns INTEGER and BYTES values, from the user's own files behind a peer's build. */
GPtrArray *cw_literals_find(const CwPeer *peer);
