#include "engine/vectors.h"

#include "compare/difference.h"
#include "engine/dissent.h"
#include "explain/attribute.h"
#include "explain/misread.h"
#include "explain/truth.h"
#include "peer/flat.h"
#include "suite/vector.h"

enum {
    ROUND = 1024,
    MOST_EXPLAINED = 12, /* failing vectors of one message; further ones are counted */
};

typedef struct {
    const CwVector *vector;
    CwTrial *trial;     /* of its fields; or of what its bytes decode to */
    CwReading *reading; /* of its bytes */
} Case;

typedef struct {
    CwInquiry *inquiry;
    CwLab *lab;
    GPtrArray *found;
    guint explained;
} Judge;

static CwBlame *add_absolute(const Judge *judge, CwKind kind, CwSide side, const CwPath *path,
                             CwPeerSet peers, const Case *item)
{
    CwBlame *blame = cw_blame_new(judge->lab, kind, side, path, peers);

    blame->absolute = TRUE;
    blame->trial = side == CW_SIDE_ENCODE ? cw_trial_ref(item->trial) : NULL;
    blame->reading = side == CW_SIDE_DECODE ? cw_reading_ref(item->reading) : NULL;
    return cw_blames_add(judge->found, blame);
}

static void judge_rejection(const Judge *judge, const Case *item)
{
    CwPeerSet accepting =
        cw_answers_with(item->reading->answers, item->reading->asked, CW_ACCEPTED);

    if (accepting != 0)
        add_absolute(judge, CW_KIND_REJECTED, CW_SIDE_DECODE, NULL, accepting, item)->remark =
            CW_REMARK_ACCEPTS_BAD;
    CW_EACH_PEER (peer, item->reading->asked)
        if (item->reading->answers[peer].outcome == CW_DIED)
            add_absolute(judge, cw_death_kind(&item->reading->answers[peer]), CW_SIDE_DECODE, NULL,
                         cw_peer_bit(peer), item);
}

/* Moves blames into `found`. Those against a pivot that the vector bears out are absolute. */
static void keep(const Judge *judge, GPtrArray *blames, gboolean absolute)
{
    for (guint i = 0; i < blames->len; i++)
        ((CwBlame *)blames->pdata[i])->absolute |= absolute;
    cw_blames_move(judge->found, blames, NULL);
}

static gboolean has_true_bytes(const Judge *judge, const Case *item)
{
    return item->vector->value && item->vector->wire && !judge->lab->by_value &&
           !judge->lab->has_native;
}

static gsize encoding_distance(const Case *item, guint peer)
{
    return cw_trial_wire(item->trial, peer)
               ? cw_truth_distance(item->trial, peer, item->vector->wire)
               : G_MAXSIZE;
}

static gsize decoding_distance(const Case *item, guint peer)
{
    const CwValue *value = cw_reading_value(item->reading, peer);
    g_autoptr(GArray) differences =
        value ? cw_differences(item->reading->shape, item->vector->value, value, peer) : NULL;

    return differences ? differences->len : G_MAXSIZE;
}

/* Makes the peer nearest to the vector the pivot, and returns its distance. */
static gsize choose_pivot(CwLab *lab, const Case *item, CwPeerSet peers,
                          gsize (*distance)(const Case *, guint))
{
    gsize least = cw_peer_in(peers, lab->pivot) ? distance(item, lab->pivot) : G_MAXSIZE;

    CW_EACH_PEER (peer, least > 0 ? peers : 0) {
        gsize its = distance(item, peer);

        if (its < least) {
            least = its;
            lab->pivot = peer;
        }
    }
    return least;
}

static void judge_encoders(const Judge *judge, const Case *item)
{
    CwLab *lab = judge->lab;
    CwTrial *trial = item->trial;
    g_autoptr(GPtrArray) blames = cw_blames_new();
    CwPeerSet refusing = cw_answers_with(trial->encodings, trial->holders, CW_REFUSED);
    CwPath path;

    if (item->vector->value &&
        cw_value_holders(lab->message->shape, trial->value, lab->message->encoders, &path) !=
            lab->message->encoders)
        add_absolute(judge, CW_KIND_RANGE, CW_SIDE_ENCODE, &path,
                     lab->message->encoders & ~trial->holders, item)
            ->remark = CW_REMARK_CANNOT_HOLD;
    if (item->vector->value && refusing != 0 && refusing == trial->holders)
        add_absolute(judge, CW_KIND_REJECTED, CW_SIDE_ENCODE, NULL, refusing, item);

    gsize distance = has_true_bytes(judge, item)
                         ? choose_pivot(lab, item, trial->holders, encoding_distance)
                         : G_MAXSIZE;
    cw_inquiry_examine(judge->inquiry, trial, blames);
    if (distance != 0 && distance != G_MAXSIZE && !(lab->is_volatile && !trial->marks[lab->pivot]))
        cw_explain_untrue_bytes(lab, trial, item->vector->wire,
                                cw_answers_with(trial->encodings, trial->holders, CW_ACCEPTED),
                                judge->found);
    keep(judge, blames, distance != G_MAXSIZE);
}

static void judge_decoders(const Judge *judge, const Case *item)
{
    CwLab *lab = judge->lab;
    g_autoptr(GPtrArray) blames = cw_blames_new();
    gsize distance = item->vector->value
                         ? choose_pivot(lab, item, item->reading->asked, decoding_distance)
                         : G_MAXSIZE;

    cw_dissent_explain(lab, item->reading, cw_blames_shifted(judge->found), blames);
    if (distance != 0 && distance != G_MAXSIZE &&
        !cw_peer_in(cw_blames_shifted(judge->found), lab->pivot))
        cw_explain_untrue_value(lab, item->reading, item->vector->value, judge->found);
    keep(judge, blames, distance != G_MAXSIZE);
}

/* The peers that fail a vector, without saying how. */
static CwPeerSet failing_peers(const Judge *judge, const Case *item)
{
    const CwLab *lab = judge->lab;
    CwPeerSet peers = item->trial ? cw_trial_symptoms(lab, item->trial, NULL) : 0;

    if (item->vector->reject && item->reading)
        return item->reading->asked &
               ~cw_answers_with(item->reading->answers, item->reading->asked, CW_REFUSED);
    if (item->reading)
        peers |= cw_dissent_peers(lab, item->reading);
    CW_EACH_PEER (peer, item->vector->value ? lab->peers : 0) {
        gboolean encodes = item->trial && cw_peer_in(lab->message->encoders, peer);

        if ((encodes && (has_true_bytes(judge, item) ? encoding_distance(item, peer) != 0
                                                     : !cw_trial_wire(item->trial, peer))) ||
            (item->reading && cw_peer_in(item->reading->asked, peer) &&
             decoding_distance(item, peer) != 0))
            peers |= cw_peer_bit(peer);
    }
    return peers;
}

static void judge_case(Judge *judge, const Case *item)
{
    CwInquiry *inquiry = judge->inquiry;
    guint pivot = judge->lab->pivot;
    CwPeerSet failing = failing_peers(judge, item);

    if (item->trial)
        cw_inquiry_count(inquiry, item->trial);
    if (item->reading && !item->vector->reject) {
        inquiry->receivers |= item->reading->asked;
        inquiry->cases += !item->trial && cw_dissent_pivot(judge->lab, item->reading) >= 0 ? 1 : 0;
    }
    if (item->trial && cw_trial_got_through(item->trial, pivot))
        cw_inquiry_add_seed(inquiry, item->trial->value);
    if (failing == 0 || (judge->explained++ >= MOST_EXPLAINED &&
                         (failing & ~cw_blames_peers(inquiry->blames)) == 0))
        return;

    if (item->vector->reject && item->reading)
        judge_rejection(judge, item);
    if (item->trial)
        judge_encoders(judge, item);
    judge->lab->pivot = pivot;
    if (item->reading && !item->vector->reject)
        judge_decoders(judge, item);
    judge->lab->pivot = pivot;

    g_autofree char *origin = g_strdup_printf("vector '%s', %s:%u", item->vector->name,
                                              item->vector->file, item->vector->line);
    cw_blames_move(inquiry->blames, judge->found, origin);
}

static void run_cases(Judge *judge, Case *cases, guint count)
{
    CwLab *lab = judge->lab;
    g_autoptr(GPtrArray) readings = cw_reading_array_new();
    g_autoptr(GPtrArray) trials = cw_trial_array_new();

    for (guint i = 0; i < count; i++) {
        if (cases[i].vector->wire && lab->message->decoders != 0) {
            cases[i].reading = cw_reading_new(lab, cases[i].vector->wire);
            cases[i].reading->wanted = lab->peers;
            g_ptr_array_add(readings, cases[i].reading);
        }
    }
    cw_readings_run(lab, readings);
    for (guint i = 0; i < count && lab->message->encoders != 0; i++) {
        gint reader = cases[i].reading ? cw_dissent_pivot(lab, cases[i].reading) : -1;
        const CwValue *value = cases[i].vector->value;

        if (!value && reader >= 0)
            value = cw_reading_value(cases[i].reading, (guint)reader);
        if (value && !cases[i].vector->reject) {
            cases[i].trial = cw_trial_new(lab, cw_flat_complete(lab->message->shape, value), FALSE);
            g_ptr_array_add(trials, cases[i].trial);
        }
    }
    cw_trials_run(lab, trials);
    for (guint i = 0; i < count; i++)
        judge_case(judge, &cases[i]);
}

static gboolean can_run(const CwVector *vector)
{
    return (vector->wire && vector->message->decoders != 0) ||
           (vector->value && !vector->reject && vector->message->encoders != 0);
}

static void free_cases(gpointer cases)
{
    g_array_unref(cases);
}

void cw_vectors_check(CwRun *run)
{
    const CwCluster *cluster = run->cluster;
    CwResult *result = run->result;
    g_autoptr(GPtrArray) vectors = cw_vectors_load(run->job->suite->vectors, cluster->messages,
                                                   cluster->reference, result->problems);
    g_autoptr(GPtrArray) by_message = g_ptr_array_new_with_free_func(free_cases);
    g_autoptr(GPtrArray) found = cw_blames_new();

    for (guint i = 0; i < cluster->messages->len; i++)
        g_ptr_array_add(by_message, g_array_new(FALSE, FALSE, sizeof(Case)));
    for (guint i = 0; i < vectors->len; i++) {
        const CwVector *vector = vectors->pdata[i];

        if (!run->inquiries->pdata[vector->message->index])
            continue;
        if (can_run(vector))
            g_array_append_val(by_message->pdata[vector->message->index],
                               ((Case){ .vector = vector }));
        else
            cw_result_add_problem(
                result,
                "%s:%u: vector '%s' was not checked, since %s has no %s\nhint: give the vector %s",
                vector->file, vector->line, vector->name, vector->message->name,
                vector->wire ? "decoder" : "encoder", vector->wire ? "its fields" : "its wire");
    }
    for (guint i = 0; i < by_message->len; i++) {
        GArray *cases = by_message->pdata[i];
        CwInquiry *inquiry = run->inquiries->pdata[i];
        Judge judge = { inquiry, inquiry ? inquiry->lab : NULL, found, 0 };

        for (guint first = 0; inquiry && first < cases->len; first += ROUND) {
            cw_job_progress(run->job, "vectors: %" G_GUINT64_FORMAT " of %u",
                            result->counts.vectors, vectors->len);
            run_cases(&judge, &g_array_index(cases, Case, first), MIN(ROUND, cases->len - first));
            result->counts.vectors += MIN(ROUND, cases->len - first);
            cw_lab_rest(judge.lab);
        }
    }
}
