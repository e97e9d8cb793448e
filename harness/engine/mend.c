#include "engine/mend.h"

#include "capture/slice.h"
#include "compare/relation.h"

enum {
    /* Each bit costs a decoding of the whole message, so only the first bytes are tried. */
    MAX_TRIED_BYTES = 16 * 1024,
    MAX_DECODED_BYTES = 1024 * 1024 * 1024,
    GUARD_SAMPLES = 32,
    GUARD_PERCENT = 85,
};

/* Other bytes at one place of a message. */
typedef struct {
    gsize offset, size;
    guint8 bytes[sizeof(guint64)];
} Patch;

typedef struct {
    CwPeer *peer;
    const CwMessage *message;
} Decoder;

static GBytes *apply(GBytes *wire, const Patch *patch)
{
    gsize length;
    const guint8 *bytes = g_bytes_get_data(wire, &length);
    guint8 *copy = g_memdup2(bytes, length);

    memcpy(copy + patch->offset, patch->bytes, patch->size);
    return g_bytes_new_take(copy, length);
}

/* Leaves the patches that are accepted. Returns FALSE, at once, if the decoder dies of one. */
static gboolean keep_accepted(const Decoder *decoder, GBytes *wire, GArray *patches)
{
    g_autoptr(CwBatch) batch = cw_batch_new();
    gboolean survived = TRUE;
    guint kept = 0;

    for (guint asked = 0, answered = 0; asked < patches->len && survived;) {
        gsize offset = 0;
        CwReply reply;

        cw_batch_clear(batch);
        while (asked < patches->len && batch->bytes->len < CW_BATCH_BYTES) {
            g_autoptr(GBytes) patched = apply(wire, &g_array_index(patches, Patch, asked++));
            cw_batch_add(batch, CW_OP_MEASURE, decoder->message->index,
                         g_bytes_get_data(patched, NULL), g_bytes_get_size(patched));
        }

        g_autoptr(GBytes) replies = cw_peer_ask(decoder->peer, batch);
        for (; cw_reply_next(replies, &offset, &reply); answered++) {
            survived &= reply.status <= CW_STATUS_FOREIGN;
            if (reply.status == CW_STATUS_OK && cw_reply_word(&reply, 0) == g_bytes_get_size(wire))
                g_array_index(patches, Patch, kept++) = g_array_index(patches, Patch, answered);
        }
    }
    g_array_set_size(patches, kept);
    return survived;
}

static void add_flip(GArray *patches, const guint8 *bytes, gsize bit)
{
    Patch patch = { bit / 8, 1, { (guint8)(bytes[bit / 8] ^ 1U << bit % 8) } };

    g_array_append_val(patches, patch);
}

/* The number that would continue the neighbours' run, unless a swap explains the one there is. */
static void add_prediction(GArray *patches, GBytes *wire, const CwNeighbours *neighbours,
                           Patch patch, gboolean little_endian)
{
    const guint8 *captured = g_bytes_get_data(wire, NULL);
    guint64 run[CW_NEIGHBOURS];

    for (guint i = 0; i < CW_NEIGHBOURS; i++) {
        const guint8 *bytes = g_bytes_get_data(neighbours->wires[i], NULL);
        run[i] = cw_read_uint(bytes + patch.offset, patch.size, little_endian);
    }
    if (run[0] == run[1] || run[0] - run[1] != run[1] - run[2])
        return;

    guint64 due = 2 * run[0] - run[1];
    for (gsize i = 0; i < patch.size; i++, due >>= 8)
        patch.bytes[little_endian ? i : patch.size - 1 - i] = (guint8)due;
    if (!(cw_relate_bytes(captured + patch.offset, patch.bytes, patch.size) & CW_RELATION_SWAPPED))
        g_array_append_val(patches, patch);
}

static void add_predictions(GArray *patches, GBytes *wire, const CwNeighbours *neighbours,
                            gsize length)
{
    for (guint i = 0; i < CW_NEIGHBOURS; i++)
        length = MIN(length, g_bytes_get_size(neighbours->wires[i]));
    for (gsize size = sizeof(guint16); size <= sizeof(guint64); size *= 2) {
        for (gsize offset = 0; offset + size <= length; offset++) {
            add_prediction(patches, wire, neighbours, (Patch){ .offset = offset, .size = size },
                           FALSE);
            add_prediction(patches, wire, neighbours, (Patch){ .offset = offset, .size = size },
                           TRUE);
        }
    }
}

static gboolean is_guarded(const Decoder *decoder, GBytes *sound)
{
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    gsize length;
    const guint8 *bytes = g_bytes_get_data(sound, &length);

    for (gsize i = 0; i < GUARD_SAMPLES; i++)
        add_flip(patches, bytes, i * length / GUARD_SAMPLES * 8 + i % 8);
    return keep_accepted(decoder, sound, patches) &&
           (GUARD_SAMPLES - patches->len) * 100 >= GUARD_SAMPLES * GUARD_PERCENT;
}

static void adopt(CwMend *mend, GBytes *wire, const Patch *patch)
{
    const guint8 *bytes = g_bytes_get_data(wire, NULL);

    mend->wire = apply(wire, patch);
    for (gsize i = 0; i < patch->size; i++) {
        guint differing = bytes[patch->offset + i] ^ patch->bytes[i];
        if (differing && !mend->bits)
            mend->offset = patch->offset + i;
        if (differing)
            mend->size = patch->offset + i + 1 - mend->offset;
        mend->bits += (guint)__builtin_popcount(differing);
    }
}

CwMend cw_mend(CwCluster *cluster, const CwMessage *message, GBytes *wire,
               const CwNeighbours *neighbours)
{
    guint peer = cw_peer_in(message->decoders, cluster->reference)
                     ? cluster->reference
                     : (guint)cw_peer_first(message->decoders);
    const Decoder decoder = { cw_cluster_peer(cluster, peer), message };
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    gsize length;
    const guint8 *bytes = g_bytes_get_data(wire, &length);
    gsize tried = MIN(MIN(length, MAX_TRIED_BYTES), MAX_DECODED_BYTES / 8 / MAX(length, 1));
    CwMend mend = { 0 };

    if (neighbours->wires[0])
        add_predictions(patches, wire, neighbours, tried);
    keep_accepted(&decoder, wire, patches);
    mend.in_run = patches->len > 0;
    for (gsize bit = 0; !mend.in_run && bit < 8 * tried; bit++)
        add_flip(patches, bytes, bit);
    if (!mend.in_run)
        mend.only = keep_accepted(&decoder, wire, patches) && patches->len == 1;
    if (patches->len > 0) {
        adopt(&mend, wire, &g_array_index(patches, Patch, 0));
        mend.guarded = is_guarded(&decoder, mend.wire);
    }
    return mend;
}
