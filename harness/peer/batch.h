/* Requests to a runner, and its replies. The runner's protocol.h says what each operation takes. */
#pragma once

#include "protocol.h"

#include <glib.h>

typedef struct {
    GByteArray *bytes; /* the requests */
    guint count;
    gboolean fresh; /* run it in a worker that has run nothing else */
} CwBatch;

/* Larger batches gain nothing, and wait longer for their pipe. */
enum { CW_BATCH_BYTES = 256 * 1024 };

CwBatch *cw_batch_new(void);
void cw_batch_free(CwBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBatch, cw_batch_free)

void cw_batch_clear(CwBatch *batch);

/* `operation` is a cw_operation with any cw_request_flag. The payload is copied. */
void cw_batch_add(CwBatch *batch, guint32 operation, guint message, const void *payload,
                  gsize length);

/* The same, with a word in front of the payload: the connection of IDENTIFY and FORGET. */
void cw_batch_add_keyed(CwBatch *batch, guint32 operation, guint message, guint64 key,
                        const void *payload, gsize length);

typedef struct {
    guint32 operation;
    guint message;
    const guint8 *payload; /* points into the batch */
    gsize length;
} CwRequest;

/* Steps through a batch. Start with *offset at 0. */
gboolean cw_batch_next(const CwBatch *batch, gsize *offset, CwRequest *request);

typedef struct {
    enum cw_status status;
    const guint8 *payload; /* points into the replies */
    gsize length;
} CwReply;

/* Steps through the replies to a batch. Start with *offset at 0. */
gboolean cw_reply_next(GBytes *replies, gsize *offset, CwReply *reply);

/* Word number `place` of the payload, or 0 past its end. */
guint64 cw_reply_word(const CwReply *reply, gsize place);
