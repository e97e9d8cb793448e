/* Where one peer's encoder puts each site, learnt from which bytes its probes change. */
#pragma once

#include "explain/site.h"

typedef struct {
    gsize start, end;
} CwExtent;

static inline gsize cw_extent_size(CwExtent extent)
{
    return extent.end - extent.start;
}

typedef enum { CW_LOW_BYTE_FIRST = -1, CW_LOW_BYTE_UNKNOWN, CW_LOW_BYTE_LAST } CwWireOrder;

/* A run of bytes that one site changes. Constant bytes beside it may be part of the same field. */
typedef struct {
    gboolean found;
    CwExtent extent;
    CwWireOrder order;
} CwPiece;

typedef enum { CW_PIECE_CONTENT, CW_PIECE_LENGTH, CW_PIECE_ROLES } CwPieceRole;

typedef struct {
    CwPiece pieces[CW_PIECE_ROLES]; /* its value; and the low byte of its length, count or tag */
    gboolean accepted;              /* some probe was encoded */
    gboolean reacts;                /* and changed the wire */
    gboolean elastic;               /* or its length: text, a varint, a list */
    gboolean pads;                  /* by other amounts than its own length changed */
    gboolean feeds_shared;          /* it changes bytes that other sites change too */
} CwFootprint;

typedef enum {
    CW_MAP_OWNED = 1 << 0,
    CW_MAP_SHARED = 1 << 1, /* several sites change it: a checksum */
    CW_MAP_MASKED = 1 << 2, /* stale or volatile */
} CwMapMark;

typedef struct {
    const guint8 *bytes; /* the base's encoding, which the map borrows */
    gsize length;
    guint8 *marks;           /* a CwMapMark for each byte */
    CwFootprint *footprints; /* by site */
    CwWireOrder order;       /* of most integers */
} CwMap;

/* The sites' probes have run, and `peer` has encoded the base. */
CwMap *cw_map_new(const GPtrArray *sites, const CwTrial *base, guint peer);
void cw_map_free(CwMap *map);

/* The site's content if that was found, or else its length; NULL for neither. */
const CwPiece *cw_map_piece(const CwMap *map, guint site);

/* The site that holds a byte, or else the nearest one before it or after it; -1 for none. */
gint cw_map_site_at(const CwMap *map, guint site_count, gsize offset);
gint cw_map_site_before(const CwMap *map, guint site_count, gsize offset);
gint cw_map_site_after(const CwMap *map, guint site_count, gsize offset);

/* The place at which bytes were put in or taken out, if that and few other changes were made. */
gsize cw_gap_between(const guint8 *left, gsize left_length, const guint8 *right,
                     gsize right_length);
