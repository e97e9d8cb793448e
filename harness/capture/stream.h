/* Connections and their two streams of bytes, and the callbacks that receive them. */
#pragma once

#include "base/traffic.h"

#include <stdbool.h>

enum { CW_ADDRESS_SIZE = 16, CW_ENDPOINT_TEXT_SIZE = 56 };

/* It has no padding, so two can be compared as bytes. */
typedef struct {
    guint8 address[CW_ADDRESS_SIZE]; /* IPv4 takes the first four bytes, and the rest are 0 */
    guint16 port;
    guint16 version; /* 4 or 6 */
} CwEndpoint;

typedef struct CwConnection CwConnection;

/* One direction of a connection. */
typedef struct {
    CwConnection *connection;
    guint64 bytes; /* delivered so far */

    gpointer data;    /* the sink's own */
    guint8 direction; /* 0 from the end that opened the connection, or else spoke first */
    bool from_start;  /* no bytes were sent before the capture began */
    bool incomplete;  /* bytes are missing or in conflict */
} CwStream;

struct CwConnection {
    CwTransport transport;
    guint64 number;     /* Wireshark's tcp.stream or udp.stream */
    CwEndpoint ends[2]; /* the sender in each direction */
    CwStream streams[2];
    bool reset;    /* either end aborted it */
    gpointer data; /* the sink's own */
};

/* The next bytes of a TCP stream, or one UDP datagram. */
typedef struct {
    const guint8 *bytes; /* live until the callback returns */
    gsize length;
    guint64 missing; /* bytes after these that the capture lacks; `length` may then be 0 */
    guint64 packet;  /* Wireshark's frame number */
    bool damaged;    /* the checksum failed, and offloading does not explain it */
} CwChunk;

/* All but `chunk` may be left out. */
typedef struct {
    /* Whether to read the traffic between two ports. Losses in other traffic are not reported. */
    gboolean (*wants)(gpointer data, CwTransport transport, guint16 port, guint16 other_port);
    /* Counts the streams with payload that were not wanted. */
    guint64 *unwanted;
    /* Returns FALSE to stop reading. */
    gboolean (*chunk)(gpointer data, CwStream *stream, const CwChunk *chunk);
    /* No more chunks will come. Called for both streams, even if they carried nothing. */
    void (*end)(gpointer data, CwStream *stream);
    /* Both streams have ended, and the connection is about to be freed. */
    void (*close)(gpointer data, CwConnection *connection);
    /* A pipe has run dry: the time to report what has been found so far. */
    void (*idle)(gpointer data);
    gpointer data;
    /* Is told now and then how far a long capture has been read. */
    void (*progress)(const char *text);
    bool trusting; /* checksums are not verified, so no chunk is `damaged` */
} CwStreamSink;

/* Writes "10.0.0.2:40000" or "[2001:db8::1]:7000", and returns `text`. */
char *cw_endpoint_format(const CwEndpoint *endpoint, char text[CW_ENDPOINT_TEXT_SIZE]);
/* The same without the port and the brackets. */
char *cw_endpoint_format_address(const CwEndpoint *endpoint, char text[CW_ENDPOINT_TEXT_SIZE]);

static inline const CwEndpoint *cw_stream_source(const CwStream *stream)
{
    return &stream->connection->ends[stream->direction];
}

static inline const CwEndpoint *cw_stream_destination(const CwStream *stream)
{
    return &stream->connection->ends[!stream->direction];
}

/* "tcp 10.0.0.2:40000 > 10.0.0.1:7000". The caller frees it. */
char *cw_ends_name(CwTransport transport, const CwEndpoint *source, const CwEndpoint *destination);
char *cw_stream_name(const CwStream *stream);
