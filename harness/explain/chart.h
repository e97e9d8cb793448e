/* Where one decoder finds each field of a message, learnt by flipping a bit of each byte. */
#pragma once

#include "explain/map.h"

typedef struct {
    CwPath path;
    const CwShape *shape;
    CwExtent extent;
    gboolean low_byte_last;
} CwPlot;

/*
 * The CwPlot of each field in wire order, for a reading that `peer` accepted. Bytes that it checks,
 * such as lengths, belong to none, and neither do those after the first few thousand.
 */
GArray *cw_chart_new(CwLab *lab, const CwReading *reading, guint peer);

/*
 * The same from the bytes that are not zero. It is far cheaper where a flip in a count's high byte
 * has the decoder allocate millions of elements. The second function completes one of its plots.
 */
GArray *cw_chart_sketch(CwLab *lab, const CwReading *reading, guint peer);
CwExtent cw_chart_complete(CwLab *lab, const CwReading *reading, guint peer, const CwPlot *plot);

/* The plot of the field at `path`, or that holds the byte at `offset`; or NULL. */
const CwPlot *cw_chart_find(const GArray *chart, const CwPath *path);
const CwPlot *cw_chart_at(const GArray *chart, gsize offset);
