/* From a capture to its messages, in one pass. */
#pragma once

#include "finding/result.h"
#include "framing/frame.h"
#include "peer/cluster.h"

/*
 * Hands each message of a capture ("-" is standard input) to `sink`. `traffic` holds CwTraffic, of
 * which the first that matches a connection applies; with none, all traffic is read in the default
 * way. `cluster` may be NULL, and its peers may have batches of the sink's under way.
 *
 * Adds to the result's `ignored` and `skipped`, never `replayed`. All that was lost or skipped
 * becomes a problem, and a faulty length field a finding. Returns FALSE, having added a problem,
 * if the file cannot be read as a capture at all.
 */
gboolean cw_frames_read(const char *path, const GPtrArray *traffic, CwCluster *cluster,
                        const CwFrameSink *sink, CwResult *result);
