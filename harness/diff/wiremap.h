/* Which field each byte of one captured message becomes, learnt by changing a byte at a time. */
#pragma once

#include "peer/cluster.h"

/* Bytes that go to one field, or to none: lengths, checksums and padding. */
typedef struct {
    gsize offset, size;
    const CwShape *shape; /* NULL for none */
    CwPath path;
} CwStretch;

/* Only so many bytes are tried; the rest are one stretch with no field. */
enum { CW_WIREMAP_BYTES = 4096 };

/* The CwStretch that cover the wire, in order; NULL if the reference does not decode it. */
GArray *cw_wiremap_new(CwCluster *cluster, const CwMessage *message, const guint8 *wire,
                       gsize length);

/* The value in a reply to CW_OP_DECODE from the reference; NULL if it has none. */
CwValue *cw_decoded_value(const CwCluster *cluster, const CwMessage *message, const CwReply *reply);
