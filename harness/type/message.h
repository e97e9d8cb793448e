/* One message that an adapter declares, over all peers. */
#pragma once

#include "type/shape.h"

/* A set of peers, by their places in a run. */
typedef guint64 CwPeerSet;
enum { CW_MAX_PEERS = 64 };

static inline CwPeerSet cw_peer_bit(guint peer)
{
    return (CwPeerSet)1 << peer;
}

static inline gboolean cw_peer_in(CwPeerSet set, guint peer)
{
    return (set >> peer & 1) != 0;
}

/* The set must not be empty. */
static inline guint cw_peer_first(CwPeerSet set)
{
    return (guint)__builtin_ctzll(set);
}

/* The first peer of the set from `from` on, or CW_MAX_PEERS. */
static inline guint cw_peer_next(CwPeerSet set, guint from)
{
    return from < CW_MAX_PEERS && set >> from != 0 ? from + cw_peer_first(set >> from)
                                                   : CW_MAX_PEERS;
}

/* `set` is evaluated at each step. */
#define CW_EACH_PEER(peer, set)                                    \
    for (guint peer = cw_peer_next(set, 0); (peer) < CW_MAX_PEERS; \
         (peer) = cw_peer_next(set, (peer) + 1))

typedef struct {
    guint index; /* among the run's messages: what a request calls it */
    char *name;
    gboolean has_id;
    gint64 id;
    CwPeerSet encoders, decoders; /* the peers that have each function */
    CwShape *shape;
    guint node_count; /* more than any index in the shape */
    char *file;       /* of its CW_MESSAGE */
    guint line;
    guint *declarations; /* its place among each peer's declarations, or G_MAXUINT */
} CwMessage;

void cw_message_free(CwMessage *message);

/*
 * The messages that any peer declares, in the order of their source. `declarations` holds each
 * peer's array of CwDeclaration; the first peer's names and order of members count.
 */
GPtrArray *cw_messages_merge(const GPtrArray *const *declarations, guint peers, GError **error);
