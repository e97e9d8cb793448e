/* A small set of a capture's messages that between them show each message's shapes. */
#pragma once

#include "engine/job.h"
#include "finding/result.h"
#include "peer/cluster.h"

typedef struct {
    CwMessage *message;
    GBytes *wire;
    char *origin; /* "a.pcap, frame 12" */
} CwSample;

/*
 * Reads the job's captures, and keeps each message that is the first of its type to have some field
 * null, empty, single, several, zero, negative, wide, or a given constant or union member. A
 * message that the reference does not decode is a problem. Returns an array that owns each
 * CwSample.
 */
GPtrArray *cw_sampler_read(const CwJob *job, CwCluster *cluster, CwResult *result);
