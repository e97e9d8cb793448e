#include "peer/cluster.h"

#include "peer/table.h"
#include "type/declaration.h"

CwCluster *cw_cluster_new(GPtrArray *peers, guint reference, guint timeout_ms, GError **error)
{
    g_autoptr(CwCluster) cluster = g_new0(CwCluster, 1);
    g_autofree const GPtrArray **declarations = g_new0(const GPtrArray *, peers->len);

    g_ptr_array_set_free_func(peers, (GDestroyNotify)cw_peer_free);
    cluster->peers = peers;
    cluster->reference = reference;
    cluster->timeout_ms = timeout_ms;
    for (guint peer = 0; peer < peers->len; peer++) {
        declarations[peer] = cw_cluster_peer(cluster, peer)->declarations;
        cluster->all |= cw_peer_bit(peer);
    }
    for (guint i = 0; i < declarations[reference]->len; i++) {
        const CwDeclaration *declaration = declarations[reference]->pdata[i];

        cluster->has_frame |= declaration->kind == CW_IS_FRAME;
        cluster->has_identify |= declaration->kind == CW_IS_IDENTIFY;
    }
    cluster->messages = cw_messages_merge(declarations, peers->len, error);
    if (!cluster->messages)
        return NULL;
    cw_cluster_send_tables(cluster);
    return g_steal_pointer(&cluster);
}

void cw_cluster_free(CwCluster *cluster)
{
    if (!cluster)
        return;
    CW_EACH_PEER (peer, cluster->all)
        cw_channel_hang_up(cw_cluster_peer(cluster, peer)->channel);
    g_clear_pointer(&cluster->nodes, g_ptr_array_unref);
    g_clear_pointer(&cluster->messages, g_ptr_array_unref);
    g_ptr_array_unref(cluster->peers);
    g_free(cluster);
}

CwPeer *cw_cluster_peer(const CwCluster *cluster, gsize peer)
{
    return cluster->peers->pdata[peer];
}

CwMessage *cw_cluster_message(const CwCluster *cluster, const char *name)
{
    for (guint i = 0; i < cluster->messages->len; i++) {
        CwMessage *message = cluster->messages->pdata[i];

        if (g_str_equal(message->name, name))
            return message;
    }
    return NULL;
}

GStrv cw_cluster_names(const CwCluster *cluster, CwPeerSet peers)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    CW_EACH_PEER (peer, peers)
        g_strv_builder_add(names, cw_cluster_peer(cluster, peer)->name);
    return g_strv_builder_end(names);
}

char *cw_cluster_list(const CwCluster *cluster, CwPeerSet peers)
{
    g_auto(GStrv) names = cw_cluster_names(cluster, peers);

    return g_strjoinv(", ", names);
}

void cw_cluster_send_tables(CwCluster *cluster)
{
    g_clear_pointer(&cluster->nodes, g_ptr_array_unref);
    cluster->nodes = cw_table_nodes(cluster->messages);
    CW_EACH_PEER (peer, cluster->all) {
        g_autoptr(GByteArray) table =
            cw_table_new(cluster->messages, cluster->nodes, peer, cluster->timeout_ms);

        cw_peer_send_table(cw_cluster_peer(cluster, peer), table);
    }
}
