/* Which field each byte of one captured message becomes, learnt by changing a byte at a time. */
#pragma once

#include "diff/tally.h"

/* Bytes that go to one field, or to none: lengths, checksums and padding. */
typedef struct {
    gsize offset, size;
    const CwShape *shape; /* NULL for none */
    CwPath path;
} CwStretch;

/*
 * The CwStretch that cover a record, in order; NULL if the reference does not decode it. At most
 * `count` bytes from `start` on are tried, and the rest have no field.
 */
GArray *cw_wiremap_new(CwCluster *cluster, const CwRecord *record, gsize start, gsize count);

/* Where the field at `path` is, in a record that differs there from its partner. */
CwWhere cw_wiremap_locate(CwCluster *cluster, const CwRecord *record, const CwPath *path);
