/*
 * Lines up two peers' encodings of one value. It walks their fields in wire order with a running
 * offset, so that one wider field is one shift, the fields that it moves are none, and a second
 * fault after it is still seen.
 */
#pragma once

#include "explain/map.h"
#include "finding/finding.h"

/* Of two peers, the one that the other is held to comes first. */
enum { CW_PIVOT, CW_OTHER, CW_SIDES };

/* The bytes that hold the same field on both. Bit-fields may share them. */
typedef struct {
    gboolean found;
    gboolean crowded;   /* other sites are in the same slots */
    gboolean realigned; /* the hole before it changes, to make up for an earlier shift */
    CwExtent slots[CW_SIDES];
} CwMatch;

/* A place at which the running offset changes. */
typedef struct {
    gint site;   /* or -1 for bytes of no field, such as a length or checksum */
    CwKind kind; /* size, padding, dropped or float-format */
    CwExtent slots[CW_SIDES];
} CwShift;

typedef struct {
    CwMatch (*matches)[CW_PIECE_ROLES]; /* by site */
    GArray *shifts;                     /* of CwShift */
    GArray *gaps;                       /* of CwMatch: the bytes between fields */
} CwWalk;

typedef struct {
    const GPtrArray *sites;
    /*
     * Four zeros can be a hole or half of a long. This is the walk of a peer whose long differs
     * from the pivot's while its alignment does not, and so tells which; or NULL.
     */
    const CwWalk *witness;
    guint peers[CW_SIDES];
    const CwMap *maps[CW_SIDES];
    const CwTraits *traits[CW_SIDES];
} CwPairing;

CwWalk *cw_walk_new(const CwPairing *pairing);
void cw_walk_free(CwWalk *walk);
