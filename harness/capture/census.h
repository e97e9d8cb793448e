/* A list of the streams of a capture. */
#pragma once

#include "capture/capture.h"

enum { CW_SHA256_TEXT_SIZE = 65 };

/* A direction that carried payload. */
typedef struct {
    CwTransport transport;
    guint64 connection; /* Wireshark's tcp.stream or udp.stream */
    CwEndpoint source, destination;
    guint64 bytes;
    guint64 first_packet, last_packet; /* with payload */
    bool from_start, incomplete;       /* as in CwStream */
    char sha256[CW_SHA256_TEXT_SIZE];  /* empty unless asked for */
} CwStreamSummary;

typedef struct {
    gboolean sha256;
    void (*function)(gpointer data, const CwStreamSummary *summary);
    gpointer data;
    void (*progress)(const char *text); /* as in CwStreamSink */
} CwCensusRequest;

/*
 * Calls `function` for each stream, in the order in which their first bytes were delivered, as soon
 * as it and all before it are over. Fails as cw_capture_read() does.
 */
gboolean cw_census_take(const char *path, const CwCensusRequest *request, CwLosses *losses,
                        GError **error);
