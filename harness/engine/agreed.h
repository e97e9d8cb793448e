/* Cases that are fit to be recorded as vectors. */
#pragma once

#include "finding/finding.h"
#include "peer/cluster.h"

typedef struct {
    CwValue *value;   /* what every decoder reads; for a message with none, what was encoded */
    GBytes *wire;     /* the reference's; NULL if generated, and they change from run to run */
    gboolean encodes; /* every encoder makes `wire` of `value` */
    GArray *places;   /* of CwPlace, in wire order; bytes between them belong to no field */
} CwAgreed;

typedef struct {
    CwPath path;
    gsize offset, size;
} CwPlace;

/*
 * A few values that between them show every field and each member of every union. The caller
 * owns the array. It is empty if no value gets through, and leaves out what peers disagree on.
 * `by_value` is the suite's `wire: native`.
 */
GPtrArray *cw_agreed_samples(CwCluster *cluster, CwMessage *message, gboolean by_value);

/* What the peers make of one captured message; NULL if they disagree or refuse it. */
CwAgreed *cw_agreed_from_wire(CwCluster *cluster, CwMessage *message, gboolean by_value,
                              GBytes *wire);

void cw_agreed_free(CwAgreed *agreed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwAgreed, cw_agreed_free)
