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
    gboolean crowded; /* other sites are in the same slots */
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

/* What walks of other peers have shown of a site's width. */
typedef enum { CW_WIDTH_UNKNOWN, CW_WIDTH_FOLLOWS_LONG, CW_WIDTH_FIXED } CwWidthClue;

typedef struct {
    const GPtrArray *sites;
    const CwWidthClue *clues; /* by site */
    guint peers[CW_SIDES];
    const CwMap *maps[CW_SIDES];
    const CwTraits *traits[CW_SIDES];
} CwPairing;

CwWalk *cw_walk_new(const CwPairing *pairing);
void cw_walk_free(CwWalk *walk);
