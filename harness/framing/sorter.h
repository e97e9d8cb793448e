/* Tells which message each frame is, and hands it to the sink or counts it as ignored or skipped.
 */
#pragma once

#include "finding/result.h"
#include "framing/frame.h"
#include "framing/ruler.h"

typedef struct CwSorter CwSorter;

/* All must outlive it. `name` is the capture's. */
CwSorter *cw_sorter_new(const char *name, CwOracle *oracle, const CwFrameSink *sink,
                        CwResult *result);
/* Flushes it, and adds a problem for the frames that were skipped. */
void cw_sorter_free(CwSorter *sorter);

/*
 * Takes a frame, whose `message` may be set already, and its id if the traffic has that field. It
 * may wait for the adapter to be asked about many at once; `traffic` must live until then.
 */
void cw_sorter_add(CwSorter *sorter, const CwTraffic *traffic, CwFrame *frame);

/* Lets the adapter drop what it knows of a connection. */
void cw_sorter_forget(CwSorter *sorter, const CwOrigin *origin);

/* Hands on all frames that wait. */
void cw_sorter_flush(CwSorter *sorter);

/*
 * Whether `bytes`, which make no sense, belong to a stream that is not the protocol. If so, the
 * stream is marked and counted.
 */
gboolean cw_sorter_is_foreign(CwSorter *sorter, CwOrigin *origin, const guint8 *bytes,
                              gsize length);

/* Counts traffic that the adapter has disowned: a whole stream, if nothing in it was known. */
void cw_sorter_disown(CwSorter *sorter, CwOrigin *origin);

/* Whether the sink has asked to stop. */
gboolean cw_sorter_stopped(const CwSorter *sorter);
