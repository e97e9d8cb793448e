/*
 * Finds out what a decoder expects by editing a message until it reads what the pivot read: a
 * field made narrower or wider, a hole opened or closed, a length turned round.
 */
#pragma once

#include "explain/chart.h"
#include "finding/finding.h"

typedef struct {
    const CwPlot *plot; /* the field that the edit is about, or NULL */
    CwKind kind;
    CwExtent extents[2]; /* where the pivot has it, and where the other decoder wants it */
} CwRepair;

/*
 * Appends the CwRepair that help, and returns the reading of the edited bytes; that
 * is `reading` itself if none does. `chart` is the pivot's.
 */
CwReading *cw_repair(CwLab *lab, const CwReading *reading, const GArray *chart, guint pivot,
                     guint peer, GArray *repairs);
