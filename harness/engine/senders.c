#include "engine/senders.h"

#include <string.h>

enum { MOST_LISTED = 16, CONSUMED = 0, WIRE_DIGEST = 2 };

/* A host, or one of several kinds of machine behind an address. */
typedef struct {
    CwEndpoint address;
    CwPeerSet peers;
    const CwMessage *message; /* the first that told, and where */
    guint64 packet, connection;
    CwTransport transport;
    guint64 streams;
} Sender;

struct CwSenders {
    const CwCluster *cluster;
    Sender listed[MOST_LISTED];
    guint count;
    guint64 other_streams;
};

CwSenders *cw_senders_new(const CwCluster *cluster)
{
    CwSenders *senders = g_new0(CwSenders, 1);

    senders->cluster = cluster;
    return senders;
}

void cw_senders_free(CwSenders *senders)
{
    g_free(senders);
}

static Sender *find_sender(CwSenders *senders, const CwFrame *frame, CwPeerSet peers)
{
    const CwOrigin *origin = frame->origin;
    CwEndpoint address = origin->source;

    address.port = 0;
    for (guint i = 0; i < senders->count; i++) {
        Sender *sender = &senders->listed[i];
        if (sender->peers & peers && memcmp(&sender->address, &address, sizeof address) == 0)
            return sender;
    }
    if (senders->count == MOST_LISTED)
        return NULL;
    senders->listed[senders->count] =
        (Sender){ address,           peers, frame->message, frame->packet, origin->connection,
                  origin->transport, 0 };
    return &senders->listed[senders->count++];
}

void cw_senders_add(CwSenders *senders, const CwFrame *frame, const CwReply *replies)
{
    CwPeerSet writers = 0;
    CwPeerSet excluded = 0;

    /* A peer that crashes, or has no encoder, is neither shown to be the sender nor ruled out. */
    CW_EACH_PEER (peer, frame->message->decoders & frame->message->encoders) {
        const CwReply *reply = &replies[peer];

        if (reply->status == CW_STATUS_OK && cw_reply_word(reply, CONSUMED) == frame->length &&
            cw_reply_word(reply, WIRE_DIGEST) == CW_DIGEST_UNCHANGED)
            writers |= cw_peer_bit((guint)peer);
        else if (reply->status <= CW_STATUS_MORE)
            excluded |= cw_peer_bit((guint)peer);
    }
    if (!writers || !excluded)
        return;

    Sender *sender = find_sender(senders, frame, senders->cluster->all & ~excluded);
    gboolean is_new = frame->origin->data == NULL;
    frame->origin->data = senders;
    if (!sender) {
        senders->other_streams += is_new != FALSE;
        return;
    }
    sender->peers &= ~excluded;
    sender->streams += is_new || sender->streams == 0;
}

/* What these peers have in common that no other has; NULL if nothing. */
static const char *kind_of(const CwCluster *cluster, CwPeerSet peers)
{
    CwPeerSet wide = 0;
    CwPeerSet big = 0;

    CW_EACH_PEER (peer, cluster->all) {
        const CwTraits *traits = &cw_cluster_peer(cluster, peer)->traits;
        wide |= traits->long_size == sizeof(guint64) ? cw_peer_bit((guint)peer) : 0;
        big |= traits->big_endian ? cw_peer_bit((guint)peer) : 0;
    }

    gboolean by_width = peers == wide || peers == (cluster->all & ~wide);
    gboolean by_order = peers == big || peers == (cluster->all & ~big);
    if (by_width == by_order)
        return NULL;
    if (by_width)
        return peers == wide ? "64-bit" : "32-bit";
    return peers == big ? "big-endian" : "little-endian";
}

void cw_senders_report(const CwSenders *senders, const char *name, CwResult *result)
{
    for (guint i = 0; i < senders->count; i++) {
        const Sender *sender = &senders->listed[i];
        const char *kind = kind_of(senders->cluster, sender->peers);
        g_autofree char *list = cw_cluster_list(senders->cluster, sender->peers);
        g_autoptr(GString) text = g_string_new(NULL);
        char address[CW_ENDPOINT_TEXT_SIZE];

        g_string_printf(text, "%s writes %s as only ",
                        cw_endpoint_format_address(&sender->address, address),
                        sender->message->name);
        if (kind)
            g_string_append_printf(text, "%s targets do (%s)", kind, list);
        else
            g_string_append_printf(text, "%s %s", list,
                                   sender->peers & (sender->peers - 1) ? "do" : "does");
        g_string_append_printf(
            text, ": %s, frame %" G_GUINT64_FORMAT ", %s stream %" G_GUINT64_FORMAT, name,
            sender->packet, cw_transport_name(sender->transport), sender->connection);
        if (sender->streams > 1)
            g_string_append_printf(text, " and %" G_GUINT64_FORMAT " more", sender->streams - 1);
        cw_result_add_note(result, "%s", text->str);
    }
    if (senders->other_streams > 0)
        cw_result_add_note(
            result,
            "%s: streams of further senders that only some targets write: %" G_GUINT64_FORMAT, name,
            senders->other_streams);
}
