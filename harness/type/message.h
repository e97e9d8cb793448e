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

#define CW_EACH_PEER(peer, set)                                                                    \
    for (CwPeerSet peer##_left = (set), peer = 0;                                                  \
         peer##_left != 0 && ((peer) = cw_peer_first(peer##_left), TRUE);                          \
         peer##_left &= peer##_left - 1)

typedef struct {
    guint index; /* among the run's messages: what a request calls it */
    char *name;
    gboolean has_id;
    gint64 id;
    CwPeerSet encoders, decoders; /* the peers that have each function */
    CwShape *shape;
    char *file; /* of its CW_MESSAGE */
    guint line;
    guint *declarations; /* its place among each peer's declarations, or G_MAXUINT */
} CwMessage;

void cw_message_free(CwMessage *message);
