#include "peer/culprit.h"

/* Whether a fresh worker dies of the first `count` requests and then the last. */
static gboolean dies(CwPeer *peer, const CwBatch *history, guint count)
{
    g_autoptr(CwBatch) batch = cw_batch_new();
    CwRequest request;
    CwReply reply;
    gsize offset = 0;

    batch->fresh = TRUE;
    for (guint i = 0; cw_batch_next(history, &offset, &request); i++)
        if (i < count || i + 1 == history->count)
            cw_batch_add(batch, request.operation, request.message, request.payload,
                         request.length);

    g_autoptr(GBytes) replies = cw_peer_ask(peer, batch);
    for (offset = 0; cw_reply_next(replies, &offset, &reply);)
        if (reply.status == CW_STATUS_DIED)
            return TRUE;
    return FALSE;
}

gssize cw_culprit_find(CwPeer *peer, const CwBatch *history)
{
    guint harmless = 0;
    guint fatal = history->count - 1;

    if (fatal == 0 || !dies(peer, history, fatal))
        return -1;
    while (fatal - harmless > 1) {
        guint middle = harmless + (fatal - harmless) / 2;

        *(dies(peer, history, middle) ? &fatal : &harmless) = middle;
    }
    return (gssize)fatal - 1;
}
