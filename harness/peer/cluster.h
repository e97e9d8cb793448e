/* The running peers of one job, and the messages that they share. */
#pragma once

#include "peer/batch.h"
#include "peer/peer.h"
#include "type/message.h"

typedef struct {
    GPtrArray *peers;    /* of CwPeer; a place here is a bit in a CwPeerSet */
    GPtrArray *messages; /* of CwMessage, in the order of their declarations */
    guint reference;
    CwPeerSet all;
    gboolean has_frame, has_identify; /* the reference's adapter has CW_FRAME, CW_IDENTIFY */
    guint timeout_ms;
    GPtrArray *nodes; /* the shape behind each node of the peers' tables */
} CwCluster;

/*
 * Takes `peers`, which have all greeted, reads their types and gives each its table. A case that
 * takes longer than `timeout_ms` is a hang.
 */
CwCluster *cw_cluster_new(GPtrArray *peers, guint reference, guint timeout_ms, GError **error);
void cw_cluster_free(CwCluster *cluster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCluster, cw_cluster_free)

CwPeer *cw_cluster_peer(const CwCluster *cluster, gsize peer);

/* NULL if there is none. */
CwMessage *cw_cluster_message(const CwCluster *cluster, const char *name);

/* The peers' names, as an array and as "armhf, mips". */
GStrv cw_cluster_names(const CwCluster *cluster, CwPeerSet peers);
char *cw_cluster_list(const CwCluster *cluster, CwPeerSet peers);

/* Gives each peer its table again, after a shape has changed. */
void cw_cluster_send_tables(CwCluster *cluster);
