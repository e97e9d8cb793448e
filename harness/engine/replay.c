#include "engine/replay.h"

#include "base/path.h"
#include "engine/damage.h"
#include "engine/senders.h"
#include "framing/reader.h"
#include "peer/culprit.h"
#include "peer/death.h"

#include <string.h>

/* Batches that the peers have in hand while the next is read. */
enum { UNDER_WAY = 2, SEEDS = 8 };

enum { CONSUMED, VALUE_DIGEST, WIRE_DIGEST };

typedef struct {
    CwBatch *batch;
    GArray *frames; /* of CwFrame, for each request; their bytes are in the batch */
} Load;

/* What replay keeps for one message. */
typedef struct {
    CwDossier *dossier;
    CwDamage *damage;
    GArray *suspects;
    guint announced; /* of its blames */
    guint seeds;     /* still wanted */
} Track;

typedef struct {
    CwRun *run;
    char *capture;
    Track *tracks;
    Load loads[UNDER_WAY + 1];
    guint64 sent, judged; /* loads */
    CwSenders *senders;
    guint64 undeterred; /* messages that were accepted although a checksum fails */
    guint announced;    /* of the result's findings */
} Replay;

static void clear_suspect(gpointer suspect)
{
    g_bytes_unref(((CwSuspect *)suspect)->wire);
}

static gboolean replies_equal(const CwReply *left, const CwReply *right)
{
    return left->status == right->status && left->length == right->length &&
           (left->length == 0 || memcmp(left->payload, right->payload, left->length) == 0);
}

/* A death that does not recur alone is the doing of an earlier message of the batch. */
static void trace_death(const Replay *replay, const Load *load, guint place, guint peer,
                        const CwReply *death)
{
    g_autoptr(CwBatch) history = cw_batch_new();
    g_autoptr(CwBatch) alone = cw_batch_new();
    CwPeer *runner = cw_cluster_peer(replay->run->cluster, peer);
    CwRequest request = { 0 };
    CwReply reply = { 0 };
    gsize offset = 0;

    for (guint i = 0; i <= place && cw_batch_next(load->batch, &offset, &request); i++)
        cw_batch_add(history, request.operation, request.message, request.payload, request.length);
    cw_batch_add(alone, request.operation, request.message, request.payload, request.length);
    alone->fresh = TRUE;

    g_autoptr(GBytes) replies = cw_peer_ask(runner, alone);
    offset = 0;
    if (cw_reply_next(replies, &offset, &reply) && reply.status != CW_STATUS_OK)
        return;

    gssize culprit = cw_culprit_find(runner, history);
    offset = 0;
    for (gssize i = 0; i <= culprit; i++)
        cw_batch_next(history, &offset, &request);

    const CwInquiry *inquiry = replay->run->inquiries->pdata[request.message];
    CwTaint taint = { .peer = peer, .death = g_bytes_new(death->payload, death->length) };
    g_array_append_val(inquiry->lab->taints, taint);
}

/* `replies` is by peer. Returns whether the message needs a closer look. */
static gboolean compare_replies(const Replay *replay, CwInquiry *inquiry, const CwReply *replies,
                                CwSuspect *suspect)
{
    CwLab *lab = inquiry->lab;
    const CwReply *model = &replies[cw_peer_in(lab->message->decoders, lab->pivot)
                                        ? lab->pivot
                                        : cw_peer_first(lab->message->decoders)];
    gboolean differs = FALSE;
    gboolean answered = FALSE;

    CW_EACH_PEER (peer, lab->message->decoders) {
        const CwReply *reply = &replies[peer];

        if (reply->status == CW_STATUS_FAILED || reply->status == CW_STATUS_SKIPPED) {
            cw_lab_add_failure(lab, peer, reply);
            continue;
        }
        answered = TRUE;
        differs |= !replies_equal(reply, model) || reply->status != CW_STATUS_OK;
        if (reply->status == CW_STATUS_DIED ||
            (reply->status == CW_STATUS_OK && model->status == CW_STATUS_OK &&
             cw_reply_word(reply, WIRE_DIGEST) != cw_reply_word(model, WIRE_DIGEST)))
            suspect->recoded_apart |= cw_peer_bit(peer) & lab->message->encoders;
    }
    lab->off_wire |= suspect->recoded_apart;
    replay->run->result->counts.skipped += answered ? 0 : 1;
    replay->run->result->counts.replayed -= answered ? 0 : 1;
    return differs;
}

static gboolean all_foreign(const CwMessage *message, const CwReply *replies)
{
    CW_EACH_PEER (peer, message->decoders)
        if (replies[peer].status != CW_STATUS_FOREIGN)
            return FALSE;
    return TRUE;
}

static void judge_suspects(Track *track)
{
    if (track->suspects->len > 0)
        cw_dossier_judge(track->dossier, track->suspects);
    g_array_set_size(track->suspects, 0);
}

/* Messages like a frame's own on one side of it in its stream, as far as the load has them. */
static CwNeighbours find_neighbours(const Load *load, guint place)
{
    const CwFrame *frames = &g_array_index(load->frames, CwFrame, 0);

    for (gint64 step = -1; step <= 1; step += 2) {
        const CwFrame *found[CW_NEIGHBOURS];
        CwNeighbours neighbours;
        guint count = 0;

        for (gint64 i = place + step; i >= 0 && i < load->frames->len && count < CW_NEIGHBOURS;
             i += step) {
            if (frames[i].origin == frames[place].origin &&
                frames[i].message == frames[place].message)
                found[count++] = &frames[i];
        }
        if (count < CW_NEIGHBOURS)
            continue;
        for (guint i = 0; i < count; i++)
            neighbours.wires[i] = g_bytes_new(found[i]->bytes, found[i]->length);
        return neighbours;
    }
    return (CwNeighbours){ 0 };
}

/* Takes the wire of a message that no decoder accepts, unless damage cannot be what explains it. */
static gboolean weigh_damage(Track *track, const Load *load, guint place, CwSuspect *suspect)
{
    if (g_array_index(load->frames, CwFrame, place).damaged) {
        cw_damage_add_failed(track->damage, suspect);
        g_bytes_unref(suspect->wire);
        return TRUE;
    }
    if (!cw_damage_is_possible(track->damage))
        return FALSE;

    CwNeighbours neighbours = find_neighbours(load, place);
    if (cw_damage_add(track->damage, suspect, &neighbours))
        cw_damage_settle(track->damage, track->suspects);
    return TRUE;
}

/* Returns whether any peer stalled on the message. */
static gboolean blame_stalls(Track *track, CwPeerSet peers, const CwRequest *request,
                             const CwSuspect *suspect, const CwReply *replies)
{
    gboolean stalled = FALSE;

    CW_EACH_PEER (peer, peers) {
        g_autoptr(GBytes) death = replies[peer].status == CW_STATUS_DIED
                                      ? g_bytes_new(replies[peer].payload, replies[peer].length)
                                      : NULL;

        if (death && cw_death_is_slow(death)) {
            cw_dossier_add_stall(track->dossier, request, suspect, peer, death);
            stalled = TRUE;
        }
    }
    return stalled;
}

static void judge_message(Replay *replay, const Load *load, guint place, const CwRequest *request,
                          const CwReply *replies)
{
    CwInquiry *inquiry = replay->run->inquiries->pdata[request->message];
    Track *track = &replay->tracks[request->message];
    const CwReply *model = &replies[inquiry->lab->pivot];
    const CwFrame *frame = &g_array_index(load->frames, CwFrame, place);
    CwSuspect suspect = { .capture = replay->capture, .packet = frame->packet };
    gboolean accepted = FALSE;
    gboolean refused = TRUE;

    if (all_foreign(inquiry->lab->message, replies)) {
        replay->run->result->counts.replayed--;
        replay->run->result->counts.ignored++;
        return;
    }
    if (blame_stalls(track, inquiry->lab->message->decoders, request, &suspect, replies))
        return;
    CW_EACH_PEER (peer, inquiry->lab->message->decoders) {
        accepted |= replies[peer].status == CW_STATUS_OK;
        refused &=
            replies[peer].status == CW_STATUS_REFUSED || replies[peer].status == CW_STATUS_MORE;
        if (replies[peer].status == CW_STATUS_DIED &&
            !cw_peer_in(cw_blames_peers(inquiry->blames), peer) && track->suspects->len < SEEDS &&
            inquiry->lab->taints->len == 0)
            trace_death(replay, load, place, peer, &replies[peer]);
    }
    inquiry->cases += accepted ? 1 : 0;
    replay->undeterred += accepted && frame->damaged;
    if (!(request->operation & CW_BY_VALUE))
        cw_senders_add(replay->senders, frame, replies);
    if (compare_replies(replay, inquiry, replies, &suspect) ||
        (model->status == CW_STATUS_OK &&
         (track->seeds > 0 || cw_reply_word(model, CONSUMED) != request->length))) {
        suspect.wire = g_bytes_new(request->payload, request->length);
        if (refused && weigh_damage(track, load, place, &suspect))
            return;
        g_array_append_val(track->suspects, suspect);
        track->seeds -= track->seeds > 0 ? 1 : 0;
    }
}

static void judge_load(Replay *replay)
{
    const CwRun *run = replay->run;
    Load *load = &replay->loads[replay->judged++ % G_N_ELEMENTS(replay->loads)];
    GBytes *all[CW_MAX_PEERS] = { NULL };
    gsize offsets[CW_MAX_PEERS] = { 0 };
    CwReply replies[CW_MAX_PEERS] = { 0 };
    gboolean unanimous = TRUE;
    CwRequest request;
    gsize offset = 0;

    CW_EACH_PEER (peer, run->cluster->all) {
        all[peer] = cw_peer_collect(cw_cluster_peer(run->cluster, peer));
        unanimous &= peer == 0 || g_bytes_equal(all[peer], all[0]);
    }
    for (guint place = 0; cw_batch_next(load->batch, &offset, &request); place++) {
        cw_reply_next(all[0], &offsets[0], &replies[0]);
        if (unanimous && replies[0].status == CW_STATUS_OK &&
            cw_reply_word(&replies[0], CONSUMED) == request.length &&
            !g_array_index(load->frames, CwFrame, place).damaged &&
            replay->tracks[request.message].seeds == 0) {
            ((CwInquiry *)run->inquiries->pdata[request.message])->cases++;
            continue;
        }
        for (guint peer = 1; peer < run->cluster->peers->len; peer++) {
            replies[peer] = replies[0];
            if (!unanimous)
                cw_reply_next(all[peer], &offsets[peer], &replies[peer]);
        }
        judge_message(replay, load, place, &request, replies);
    }
    for (guint i = 0; i < run->inquiries->len; i++)
        judge_suspects(&replay->tracks[i]);
    CW_EACH_PEER (peer, run->cluster->all)
        g_bytes_unref(all[peer]);
    cw_batch_clear(load->batch);
    for (guint i = 0; i < load->frames->len; i++)
        cw_origin_unref(g_array_index(load->frames, CwFrame, i).origin);
    g_array_set_size(load->frames, 0);
    cw_job_progress(run->job, "%s: %" G_GUINT64_FORMAT " messages", replay->capture,
                    run->result->counts.replayed);
}

static Load *filling(Replay *replay)
{
    return &replay->loads[replay->sent % G_N_ELEMENTS(replay->loads)];
}

static void send_load(Replay *replay)
{
    const CwCluster *cluster = replay->run->cluster;
    const Load *load = filling(replay);
    const guint8 *bytes = load->batch->bytes->data;

    for (guint i = 0; i < load->frames->len; i++) {
        CwFrame *frame = &g_array_index(load->frames, CwFrame, i);
        frame->bytes = bytes + CW_REQUEST_HEADER;
        bytes = frame->bytes + frame->length;
    }

    CW_EACH_PEER (peer, cluster->all)
        cw_peer_submit(cw_cluster_peer(cluster, peer), load->batch);
    if (++replay->sent - replay->judged > UNDER_WAY)
        judge_load(replay);
}

static void drain(Replay *replay)
{

    if (filling(replay)->batch->count > 0)
        send_load(replay);
    while (replay->judged < replay->sent)
        judge_load(replay);
    for (guint i = 0; i < replay->run->inquiries->len; i++) {
        Track *track = &replay->tracks[i];

        if (track->dossier)
            cw_damage_settle(track->damage, track->suspects);
        judge_suspects(track);
    }
}

/* A pipe may stay open for hours, so what has been found is told now. */
static void announce(gpointer data)
{
    Replay *replay = data;
    const CwRun *run = replay->run;

    drain(replay);
    if (!run->job->announce)
        return;
    while (replay->announced < run->result->findings->len)
        run->job->announce(run->result->findings->pdata[replay->announced++]);
    for (guint i = 0; i < run->inquiries->len; i++) {
        CwInquiry *inquiry = run->inquiries->pdata[i];
        Track *track = &replay->tracks[i];

        while (inquiry && track->announced < inquiry->blames->len) {
            g_autoptr(CwFinding) finding =
                cw_run_describe(run, inquiry, inquiry->blames->pdata[track->announced++]);
            run->job->announce(finding);
        }
    }
}

static gboolean take_frame(gpointer data, const CwFrame *frame)
{
    Replay *replay = data;
    const CwInquiry *inquiry = replay->run->inquiries->pdata[frame->message->index];
    Load *load = filling(replay);

    if (!inquiry) {
        replay->run->result->counts.ignored++;
        return TRUE;
    }

    gboolean by_value = inquiry->lab->by_value || inquiry->lab->is_volatile;
    replay->run->result->counts.replayed++;
    cw_batch_add(load->batch, CW_OP_DIGEST | (by_value ? CW_BY_VALUE : 0), frame->message->index,
                 frame->bytes, frame->length);
    g_array_append_val(load->frames, *frame);
    cw_origin_ref(frame->origin);
    if (load->batch->bytes->len >= CW_BATCH_BYTES)
        send_load(replay);
    return TRUE;
}

static void replay_capture(Replay *replay, const char *path)
{
    const CwRun *run = replay->run;
    const CwFrameSink sink = { .frame = take_frame, .idle = announce, .data = replay };
    guint64 before = run->result->counts.replayed + run->result->counts.skipped;
    guint problems = run->result->problems->len;
    g_autofree char *name =
        g_str_equal(path, "-") ? g_strdup("standard input") : cw_path_for_display(path);

    g_autoptr(CwSenders) senders = cw_senders_new(run->cluster);

    replay->capture = name;
    replay->senders = senders;
    replay->undeterred = 0;
    cw_frames_read(path, run->job->suite->traffic, run->cluster, &sink, run->result);
    drain(replay);
    cw_senders_report(senders, name, run->result);
    if (replay->undeterred > 0)
        cw_result_add_note(run->result,
                           "%s: messages that were accepted although a packet's checksum fails: "
                           "%" G_GUINT64_FORMAT,
                           name, replay->undeterred);
    if (run->result->counts.replayed + run->result->counts.skipped == before &&
        run->result->problems->len == problems &&
        !(run->job->messages && run->job->messages->len > 0))
        cw_result_add_problem(
            run->result,
            "%s has no message of this protocol\n"
            "hint: `crosswire streams` lists its ports; compare them with the suite's `traffic`",
            name);
}

void cw_replay(CwRun *run, const GPtrArray *paths, gboolean seeds)
{
    g_autofree Track *tracks = g_new0(Track, run->inquiries->len);
    Replay replay = { .run = run, .tracks = tracks };

    for (guint i = 0; i < G_N_ELEMENTS(replay.loads); i++)
        replay.loads[i] = (Load){ cw_batch_new(), g_array_new(FALSE, FALSE, sizeof(CwFrame)) };
    for (guint i = 0; i < run->inquiries->len; i++) {
        CwInquiry *inquiry = run->inquiries->pdata[i];

        tracks[i] = (Track){ inquiry ? cw_dossier_new(inquiry) : NULL, cw_damage_new(run, inquiry),
                             g_array_new(FALSE, FALSE, sizeof(CwSuspect)), 0, seeds ? SEEDS : 0 };
        g_array_set_clear_func(tracks[i].suspects, clear_suspect);
    }
    for (guint i = 0; paths && i < paths->len; i++)
        replay_capture(&replay, paths->pdata[i]);
    for (guint i = 0; i < run->inquiries->len; i++) {
        CwInquiry *inquiry = run->inquiries->pdata[i];

        if (inquiry && inquiry->cases > 0) {
            inquiry->senders |= inquiry->lab->message->encoders;
            inquiry->receivers |= inquiry->lab->message->decoders;
        }
        cw_dossier_free(tracks[i].dossier);
        cw_damage_free(tracks[i].damage);
        g_array_unref(tracks[i].suspects);
    }
    for (guint i = 0; i < G_N_ELEMENTS(replay.loads); i++) {
        cw_batch_free(replay.loads[i].batch);
        g_array_unref(replay.loads[i].frames);
    }
}
