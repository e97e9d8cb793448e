#include "peer/batch.h"

#include "peer/cursor.h"

#include <string.h>

CwBatch *cw_batch_new(void)
{
    CwBatch *batch = g_new0(CwBatch, 1);

    batch->bytes = g_byte_array_new();
    return batch;
}

void cw_batch_free(CwBatch *batch)
{
    if (!batch)
        return;
    g_byte_array_unref(batch->bytes);
    g_free(batch);
}

void cw_batch_clear(CwBatch *batch)
{
    g_byte_array_set_size(batch->bytes, 0);
    batch->count = 0;
}

/* Returns the room for the payload. */
static guint8 *add_request(CwBatch *batch, guint32 operation, guint message, gsize length)
{
    const guint32 header[] = { GUINT32_TO_LE(operation), GUINT32_TO_LE(message),
                               GUINT32_TO_LE((guint32)length) };
    guint start = batch->bytes->len;

    g_byte_array_set_size(batch->bytes, start + (guint)(sizeof header + length));
    memcpy(batch->bytes->data + start, header, sizeof header);
    batch->count++;
    return batch->bytes->data + start + sizeof header;
}

void cw_batch_add(CwBatch *batch, guint32 operation, guint message, const void *payload,
                  gsize length)
{
    guint8 *room = add_request(batch, operation, message, length);

    if (length > 0)
        memcpy(room, payload, length);
}

void cw_batch_add_keyed(CwBatch *batch, guint32 operation, guint message, guint64 key,
                        const void *payload, gsize length)
{
    guint8 *room = add_request(batch, operation, message, sizeof key + length);

    key = GUINT64_TO_LE(key);
    memcpy(room, &key, sizeof key);
    if (length > 0)
        memcpy(room + sizeof key, payload, length);
}

gboolean cw_batch_next(const CwBatch *batch, gsize *offset, CwRequest *request)
{
    if (*offset >= batch->bytes->len)
        return FALSE;

    CwCursor cursor = cw_cursor(batch->bytes->data + *offset, batch->bytes->len - *offset);
    request->operation = cw_cursor_u32(&cursor);
    request->message = cw_cursor_u32(&cursor);
    request->length = cw_cursor_u32(&cursor);
    request->payload = cw_cursor_take(&cursor, request->length);
    *offset += CW_REQUEST_HEADER + request->length;
    return TRUE;
}

gboolean cw_reply_next(GBytes *replies, gsize *offset, CwReply *reply)
{
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(replies, &size);

    if (*offset >= size)
        return FALSE;

    CwCursor cursor = cw_cursor(bytes + *offset, size - *offset);
    reply->status = (enum cw_status)cw_cursor_u32(&cursor);
    reply->length = cw_cursor_u32(&cursor);
    reply->payload = cw_cursor_take(&cursor, reply->length);
    *offset += CW_REPLY_HEADER + reply->length;
    return !cursor.overrun;
}

guint64 cw_reply_word(const CwReply *reply, gsize place)
{
    CwCursor cursor = cw_cursor(reply->payload, reply->length);

    cw_cursor_take(&cursor, place * sizeof(guint64));
    return cw_cursor_word(&cursor);
}
