#include "engine/coverage.h"

/* A member of a struct is there whenever the struct is. */
static gboolean may_be_missing(const CwShape *shape)
{
    return shape->parent && shape->parent->kind != CW_SHAPE_STRUCT;
}

void cw_coverage_note_decoded(CwRun *run)
{
    const GPtrArray *nodes = run->cluster->nodes;
    g_autoptr(CwBatch) batch = cw_batch_new();
    CwInquiry *inquiry = NULL;
    CwReply reply = { 0 };
    gsize offset = 0;

    cw_batch_add(batch, CW_OP_SEEN, 0, NULL, 0);

    g_autoptr(GBytes) replies =
        cw_peer_ask(cw_cluster_peer(run->cluster, run->cluster->reference), batch);
    if (!cw_reply_next(replies, &offset, &reply) || reply.status != CW_STATUS_OK ||
        reply.length != nodes->len)
        return;
    for (guint i = 0, message = 0; i < nodes->len; i++) {
        const CwShape *shape = nodes->pdata[i];

        if (!shape->parent)
            inquiry = run->inquiries->pdata[message++];
        if (!inquiry || inquiry->cases == 0 || inquiry->lab->message->decoders == 0)
            continue;
        if (!shape->parent ||
            (may_be_missing(shape) ? reply.payload[i]
                                   : inquiry->reach[shape->parent->index] & CW_REACH_COMPARED))
            inquiry->reach[shape->index] |= CW_REACH_COMPARED;
    }
}

static gboolean is_leaf(const CwShape *shape)
{
    return shape->kind == CW_SHAPE_OPAQUE || shape->children->len == 0;
}

static void add_field(const CwInquiry *inquiry, const CwShape *shape, CwCoverage *coverage)
{
    guint reach = inquiry->reach[shape->index];
    g_autofree char *ignore = g_strdup_printf("CW_IGNORE(%s, %s)", shape->owner, shape->member);
    g_autofree char *constants =
        g_strdup_printf("CW_CONSTANTS(%s, %s, VALUES...)", shape->owner, shape->member);

    if (shape->kind == CW_SHAPE_OPAQUE)
        cw_coverage_add_field(coverage, shape->path,
                              shape->ignored ? CW_FIELD_EXCLUDED : CW_FIELD_NOT_COVERED,
                              shape->reason, shape->hint);
    else if (reach & CW_REACH_LOCATED)
        cw_coverage_add_field(coverage, shape->path, CW_FIELD_LOCATED, NULL, NULL);
    else if (reach & CW_REACH_VARIED)
        cw_coverage_add_field(coverage, shape->path, CW_FIELD_NOT_COVERED,
                              "no value of it changed the bytes", ignore);
    else if (reach & CW_REACH_TRIED)
        cw_coverage_add_field(coverage, shape->path, CW_FIELD_NOT_COVERED,
                              "the encoder took no other value of it", constants);
    else if (reach & CW_REACH_COMPARED)
        cw_coverage_add_field(coverage, shape->path, CW_FIELD_COMPARED, NULL, NULL);
    else
        cw_coverage_add_field(coverage, shape->path, CW_FIELD_NOT_COVERED, "no case had it", NULL);
}

static void note_absence(const CwLab *lab, const CwShape *shape, CwCoverage *coverage)
{
    CwPeerSet lacking = 0;

    CW_EACH_PEER (peer, shape->name ? lab->peers : 0)
        if (!shape->placements[peer].present && shape->parent->placements[peer].present)
            lacking |= cw_peer_bit(peer);
    if (lacking != 0) {
        g_autofree char *names = cw_cluster_list(lab->cluster, lacking);

        g_ptr_array_add(coverage->notes,
                        g_strdup_printf("%s is no member on %s", shape->path, names));
    }
}

void cw_coverage_state(const CwInquiry *inquiry, CwResult *result)
{
    const CwLab *lab = inquiry->lab;
    g_autoptr(GPtrArray) nodes = cw_shape_nodes(lab->message->shape);
    CwCoverage *coverage = cw_result_add_coverage(result, lab->message->name);

    coverage->cases = inquiry->cases;
    for (guint i = 0; i < inquiry->notes->len; i++)
        g_ptr_array_add(coverage->notes, g_strdup(inquiry->notes->pdata[i]));
    for (guint i = 0; i < nodes->len; i++) {
        const CwShape *shape = nodes->pdata[i];

        if (is_leaf(shape) && shape->kind != CW_SHAPE_STRUCT)
            add_field(inquiry, shape, coverage);
        note_absence(lab, shape, coverage);
        if (inquiry->reach[shape->index] & CW_REACH_LOSSY &&
            inquiry->reach[shape->index] & CW_REACH_LOCATED)
            g_ptr_array_add(
                coverage->notes,
                g_strdup_printf(
                    "some values of %s do not come back as they were sent, on all targets alike",
                    shape->path));
    }
    if (lab->is_volatile)
        g_ptr_array_add(coverage->notes,
                        g_strdup("some bytes change from one encoding to the next, as a counter or "
                                 "clock does; they are not covered"));
    if (lab->needs_pointers)
        g_ptr_array_add(coverage->notes, g_strdup("every encoder dies of some null pointers, which "
                                                  "are taken to be outside its domain"));
    if (lab->peers != lab->cluster->all) {
        g_autofree char *lacking = cw_cluster_list(lab->cluster, lab->cluster->all & ~lab->peers);

        g_ptr_array_add(coverage->notes,
                        g_strdup_printf("it has no encoder or decoder on %s", lacking));
    }
}
