/* Cuts one stream into frames, and keeps or regains its place in it. */
#pragma once

#include "capture/losses.h"
#include "framing/backlog.h"
#include "framing/sorter.h"

/* What the cutters of one capture share. */
typedef struct {
    const char *name;
    CwSorter *sorter;
    CwLosses *losses;
    CwResult *result;
    gboolean takes_repaired;
    gsize longest;    /* of all frames so far */
    gsize buffered;   /* in all backlogs */
    CwBacklog *spare; /* an empty one, so that an idle stream needs none; or NULL */
} CwCutting;

typedef struct CwCutter CwCutter;

/* Takes `origin`. The others must outlive the cutter, which becomes the stream's `data`. */
CwCutter *cw_cutter_new(CwCutting *cutting, const CwRuler *ruler, CwStream *stream,
                        CwOrigin *origin);
void cw_cutter_free(CwCutter *cutter);

CwOrigin *cw_cutter_origin(const CwCutter *cutter);
const CwRuler *cw_cutter_ruler(const CwCutter *cutter);

void cw_cutter_add(CwCutter *cutter, const CwChunk *chunk);

/* Cuts what is left, and reports what is no whole frame. */
void cw_cutter_end(CwCutter *cutter);
