/* Looks for the small damage that turned a sound message into one that no decoder accepts. */
#pragma once

#include "peer/cluster.h"

enum { CW_NEIGHBOURS = 3 };

/* The messages that came before one in its stream, or after it; the nearest first. */
typedef struct {
    GBytes *wires[CW_NEIGHBOURS]; /* NULL unless there are so many */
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
