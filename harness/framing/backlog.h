/* The bytes of a stream that have not been cut yet, and the packets that they came in. */
#pragma once

#include "capture/stream.h"

typedef struct {
    guint64 packet; /* the latest of them */
    bool damaged;   /* any of them */
} CwSource;

typedef struct {
    gsize end; /* in `bytes` */
    CwSource source;
} CwMark;

typedef struct {
    GByteArray *bytes;
    gsize taken;   /* of `bytes` */
    GArray *marks; /* of CwMark: one for each chunk */
    guint marks_taken;
} CwBacklog;

CwBacklog *cw_backlog_new(void);
void cw_backlog_free(CwBacklog *backlog);

/* Moves the bytes, so pointers to them are void. */
void cw_backlog_append(CwBacklog *backlog, const CwChunk *chunk);

static inline const guint8 *cw_backlog_bytes(const CwBacklog *backlog)
{
    return backlog->bytes->data + backlog->taken;
}

static inline gsize cw_backlog_length(const CwBacklog *backlog)
{
    return backlog->bytes->len - backlog->taken;
}

/* Where the next `length` bytes came from. There must be that many, and at least one. */
CwSource cw_backlog_source(const CwBacklog *backlog, gsize length);

/* The same, and takes them. They stay where they are until the next append. */
CwSource cw_backlog_take(CwBacklog *backlog, gsize length);
