/* The messages of a capture, as the reference decodes them. */
#pragma once

#include "engine/job.h"
#include "finding/result.h"
#include "framing/frame.h"

typedef struct {
    const CwFrame *frame;
    const CwValue *value; /* NULL if it was not decoded */
    const char *remark;   /* why not, or what is odd about it; or NULL */
} CwShown;

typedef struct {
    const char *path;
    /* Connections by Wireshark's number ("3", "udp:3"), address, ":port" or both; NULL for all. */
    const char *const *streams;
    /* Returns FALSE to stop. */
    gboolean (*print)(gpointer data, const CwShown *shown);
    void (*idle)(gpointer data);
    gpointer data;
} CwShowRequest;

/* Prints each message. The result has the counts, and whatever was lost or not decoded. */
CwResult *cw_engine_show(const CwJob *job, const CwShowRequest *request);
