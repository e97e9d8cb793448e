/* The ways in which a field may lie on two peers' wires, and how plausible each is. */
#pragma once

#include "explain/walk.h"

/* The walk takes the reading whose costs add up to least. */
enum {
    CW_COST_MIRRORED = 10,    /* the same width, filled from the other end */
    CW_COST_CONSEQUENCE = 15, /* a hole that follows from an earlier shift, or from another cause */
    CW_COST_KNOWN_HOLE = 80,  /* a hole that the struct itself has */
    CW_COST_RESIZED = 90,     /* the bytes that it changes are more or fewer */
    CW_COST_NARROW_REALIGNED =
        99,             /* a hole that follows from a shift, before a field too narrow to need it */
    CW_COST_HOLE = 100, /* a hole that alignment explains */
    CW_COST_EXTENDED = 120, /* constant bytes beside it are its own */
    CW_COST_ODD_GAP = 140,  /* bytes between fields that nothing explains */
    CW_COST_UNLIKELY = 150,
};

/* Pieces that must be taken together, since they overlap or change places. Mostly it is one. */
typedef struct {
    guint site;
    CwPieceRole role;
    guint first, count; /* among the matched pieces */
    CwExtent extents[CW_SIDES];
} CwClump;

typedef struct {
    CwExtent slots[CW_SIDES];
    guint cost;
    gboolean stretched; /* over digits and separators, which may be a neighbour's */
} CwSlotting;

/* The CwSlotting of a clump that stay within `room`, the bytes between its neighbours. */
GArray *cw_slottings_new(const CwPairing *pairing, const CwClump *clump,
                         const CwExtent room[CW_SIDES]);
