/* Looks for the small damage that turned a sound message into one that no decoder accepts. */
#pragma once

#include "peer/cluster.h"

/* The two messages that came before one in its stream, or after it; the nearer one first. */
typedef struct {
    GBytes *wires[2]; /* NULL where there are no such two */
} CwNeighbours;

typedef struct {
    GBytes *wire;       /* the message as it was probably sent; NULL if no repair is accepted */
    gsize offset, size; /* of the bytes that differ from the captured ones */
    guint bits;         /* that differ */
    gboolean only;      /* no other single bit repairs it */
    gboolean in_run;    /* it continues a run of numbers in the neighbours */
    gboolean guarded;   /* the decoder refuses nearly any change, so the message has a checksum */
} CwMend;

/* The caller owns the result's `wire`. */
CwMend cw_mend(CwCluster *cluster, const CwMessage *message, GBytes *wire,
               const CwNeighbours *neighbours);
