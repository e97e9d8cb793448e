#include "engine/run.h"

#include "engine/coverage.h"
#include "explain/describe.h"
#include "explain/exhibit.h"
#include "explain/misread.h"

#include <string.h>

CwRun *cw_run_new(const CwJob *job, CwResult *result)
{
    CwCluster *cluster = cw_launch(job, result);

    if (!cluster)
        return NULL;

    CwRun *run = g_new(CwRun, 1);
    *run = (CwRun){ job, result, cluster,
                    g_ptr_array_new_with_free_func((GDestroyNotify)cw_inquiry_free) };
    for (guint i = 0; i < cluster->messages->len; i++) {
        CwMessage *message = cluster->messages->pdata[i];

        g_ptr_array_add(run->inquiries,
                        cw_job_wants(job, message)
                            ? cw_inquiry_new(cluster, message, job->suite->native_wire)
                            : NULL);
    }
    return run;
}

void cw_run_free(CwRun *run)
{
    if (!run)
        return;
    g_ptr_array_unref(run->inquiries);
    cw_cluster_free(run->cluster);
    g_free(run);
}

static char *rerun_command(const CwRun *run, const CwInquiry *inquiry, CwPeerSet targets)
{
    CwPeerSet others = targets & ~cw_peer_bit(run->cluster->reference);
    const char *target =
        cw_cluster_peer(run->cluster, cw_peer_first(others ? others : targets))->target;
    g_autofree char *quoted = strchr(target, '/') ? g_shell_quote(target) : g_strdup(target);

    return g_strdup_printf("%s --message %s --target %s", run->job->rerun,
                           inquiry->lab->message->name, quoted);
}

CwFinding *cw_run_describe(const CwRun *run, CwInquiry *inquiry, CwBlame *blame)
{
    CwFinding *finding = cw_describe(inquiry->lab, blame);

    if (run->job->rerun)
        finding->rerun = rerun_command(run, inquiry, cw_describe_targets(inquiry->lab, blame));
    return finding;
}

/* The path of a field in any value that has it. */
static CwPath path_of(const CwShape *field)
{
    CwPath path = { .depth = field->depth };

    for (; field->parent; field = field->parent)
        path.steps[field->depth - 1] = field->place;
    return path;
}

/* The peers on which some case is known to make later ones die. */
static CwPeerSet traced_peers(const CwRun *run)
{
    CwPeerSet peers = 0;

    for (guint i = 0; i < run->inquiries->len; i++) {
        const CwInquiry *inquiry = run->inquiries->pdata[i];

        for (guint j = 0; inquiry && j < inquiry->lab->taints->len; j++) {
            const CwTaint *taint = &g_array_index(inquiry->lab->taints, CwTaint, j);

            peers |= taint->varied ? cw_peer_bit(taint->peer) : 0;
        }
    }
    return peers;
}

static void blame_taints(const CwRun *run, CwInquiry *inquiry)
{
    const GArray *taints = inquiry->lab->taints;

    for (guint i = 0; i < taints->len; i++) {
        const CwTaint *taint = &g_array_index(taints, CwTaint, i);

        if (!taint->varied && cw_peer_in(traced_peers(run), taint->peer))
            continue;

        CwPath path = taint->varied ? path_of(taint->varied) : (CwPath){ 0 };
        CwSide side = taint->encoding ? CW_SIDE_ENCODE : CW_SIDE_DECODE;
        CwBlame *blame =
            cw_blame_new(inquiry->lab, CW_KIND_CRASH, taint->found ? side : CW_SIDE_BOTH,
                         taint->varied ? &path : NULL, cw_peer_bit(taint->peer));

        blame->remark = CW_REMARK_TAINT;
        blame->death = g_bytes_ref(taint->death);
        cw_blames_add(inquiry->blames, blame);
    }
}

static void mark_pairs(const CwRun *run, const CwInquiry *inquiry, const CwBlame *blame)
{
    CwPairState state = blame->severity == CW_SEVERITY_ERROR ? CW_PAIR_FAILS : CW_PAIR_WARNS;

    CW_EACH_PEER (sender, inquiry->senders | blame->peers) {
        CW_EACH_PEER (receiver, inquiry->receivers | blame->peers) {
            if (cw_exhibit_fails(inquiry->lab, blame, sender, receiver))
                cw_result_mark_pair(run->result, sender, receiver, state);
            else if (blame->side & CW_SIDE_ENCODE &&
                     cw_peer_in(blame->peers, sender) != cw_peer_in(blame->peers, receiver))
                cw_result_mark_pair(run->result, sender, receiver, CW_PAIR_WARNS);
        }
    }
}

static void conclude(const CwRun *run, CwInquiry *inquiry)
{
    blame_taints(run, inquiry);
    cw_blames_tidy(inquiry->blames);
    CW_EACH_PEER (sender, inquiry->senders)
        CW_EACH_PEER (receiver, inquiry->receivers)
            cw_result_mark_pair(run->result, sender, receiver, CW_PAIR_AGREES);
    for (guint i = 0; i < inquiry->blames->len; i++) {
        g_ptr_array_add(run->result->findings,
                        cw_run_describe(run, inquiry, inquiry->blames->pdata[i]));
        mark_pairs(run, inquiry, inquiry->blames->pdata[i]);
    }
    for (guint i = 0; i < inquiry->lab->failures->len; i++)
        cw_result_add_problem(run->result, "%s", (const char *)inquiry->lab->failures->pdata[i]);
    cw_lab_rest(inquiry->lab);
}

void cw_run_conclude(CwRun *run)
{
    CwPeerSet same_wire = run->cluster->all;
    guint64 cases = 0;

    cw_coverage_note_decoded(run);
    for (guint i = 0; i < run->inquiries->len; i++) {
        CwInquiry *inquiry = run->inquiries->pdata[i];

        if (!inquiry)
            continue;
        conclude(run, inquiry);
        cw_coverage_state(inquiry, run->result);
        same_wire &= ~inquiry->lab->off_wire;
        cases += inquiry->cases;
    }
    g_strfreev(run->result->same_wire);
    run->result->same_wire = cw_cluster_names(run->cluster, same_wire);
    if (cases == 0 && run->result->problems->len == 0 && run->result->findings->len == 0)
        cw_result_add_problem(run->result,
                              "there was nothing to compare: no case reached the codec\n"
                              "hint: give messages an encoder, vectors or captures, and check the "
                              "suite's ports and ids");
    if (run->cluster->peers->len == 1)
        cw_result_add_note(run->result,
                           "only %s ran, so no other architecture was compared with it",
                           run->result->reference);
}
