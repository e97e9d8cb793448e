#include "explain/verdict.h"

#include "compare/difference.h"
#include "compare/relation.h"
#include "explain/attribute.h"
#include "explain/classify.h"
#include "explain/misread.h"
#include "explain/probe.h"

typedef struct {
    const CwSurvey *survey;
    gboolean probes_too;
    GPtrArray *blames;
    GPtrArray *sums; /* blames for fields whose only sign is in a checksum */
    CwEvidence evidence[CW_MAX_PEERS];
    CwPeerSet peers; /* that have evidence */
    CwPeerSet
        *displaced; /* by a shape's index: where an earlier field has been seen in its place */
} Court;

static const CwSample *sample_at(const CwEvidence *evidence, guint place)
{
    return &g_array_index(evidence->samples, CwSample, place);
}

static gboolean is_bad_in(const CwEvidence *evidence, const CwTrial *trial, gboolean excused)
{
    for (guint i = 0; evidence->samples && i < evidence->samples->len; i++)
        if ((!trial || sample_at(evidence, i)->trial == trial) &&
            cw_sample_is_bad(sample_at(evidence, i), excused))
            return TRUE;
    return FALSE;
}

/* The peers for which a trial, or with NULL any, is bad. */
static CwPeerSet bad_peers(const Court *court, const CwTrial *trial, gboolean excused)
{
    CwPeerSet peers = 0;

    CW_EACH_PEER (peer, court->peers)
        peers |= is_bad_in(&court->evidence[peer], trial, excused) ? cw_peer_bit(peer) : 0;
    return peers;
}

/* The first of the trials that show the fault on most of `peers`. */
static const CwTrial *best_example(const Court *court, const CwSite *site, CwPeerSet peers,
                                   gboolean excused)
{
    const CwTrial *best = court->survey->base;
    int most = __builtin_popcountll(bad_peers(court, best, excused) & peers);

    for (guint i = 0; court->probes_too && i < site->probes->len; i++) {
        int shown = __builtin_popcountll(bad_peers(court, site->probes->pdata[i], excused) & peers);

        if (shown > most) {
            most = shown;
            best = site->probes->pdata[i];
        }
    }
    return best;
}

static CwSide side_of(const CwEvidence *evidence, gboolean excused)
{
    guint side = 0;

    for (guint i = 0; i < evidence->samples->len; i++) {
        const CwSample *sample = sample_at(evidence, i);

        if (cw_sample_is_bad(sample, excused))
            side |= sample->sign >= CW_SIGN_BYTES || sample->reading.receiver != evidence->peer
                        ? CW_SIDE_ENCODE
                        : CW_SIDE_DECODE;
    }
    return (CwSide)side;
}

/* Whether every bad sample differs in its bytes, and satisfies `test`. */
static gboolean all_bad(const CwEvidence *evidence,
                        gboolean (*test)(const CwEvidence *, const CwSample *))
{
    for (guint i = 0; i < evidence->samples->len; i++) {
        const CwSample *sample = sample_at(evidence, i);

        if (cw_sample_is_bad(sample, FALSE) &&
            (sample->sign != CW_SIGN_BYTES || !test(evidence, sample)))
            return FALSE;
    }
    return TRUE;
}

static gboolean changes_structure(const CwEvidence *evidence, const CwSample *sample)
{
    const CwSurvey *survey = evidence->survey;
    const CwShape *shape = cw_survey_site(survey, evidence->site)->shape;

    return sample->trial != survey->base &&
           (cw_probe_is_structural(shape) || shape->constants ||
            shape->flavour == CW_FLAVOUR_BOOL ||
            g_bytes_get_size(cw_trial_wire(sample->trial, sample->pivot)) !=
                g_bytes_get_size(cw_trial_wire(survey->base, sample->pivot)) ||
            g_bytes_get_size(cw_trial_wire(sample->trial, evidence->peer)) !=
                g_bytes_get_size(cw_trial_wire(survey->base, evidence->peer)));
}

static gboolean is_swapped(const CwEvidence *evidence, const CwSample *sample)
{
    gsize length = 0;
    const guint8 *ours = g_bytes_get_data(cw_trial_wire(sample->trial, sample->pivot), &length);

    return (cw_relate_bytes(ours,
                            g_bytes_get_data(cw_trial_wire(sample->trial, evidence->peer), NULL),
                            length) &
            CW_RELATION_SWAPPED) != 0;
}

/*
 * A flag, length or tag may only bring a faulty field onto the wire, or move one. Returns the peers
 * for which a closer look at the example blames other fields and not this one.
 */
static CwPeerSet look_behind(const Court *court, const CwSite *site, CwPeerSet bad)
{
    g_autoptr(GPtrArray) found = cw_blames_new();
    CwPeerSet suspects = 0;
    CwPeerSet others = 0;

    CW_EACH_PEER (peer, court->probes_too ? bad : 0)
        suspects |= all_bad(&court->evidence[peer], changes_structure) ? cw_peer_bit(peer) : 0;
    if (suspects == 0)
        return 0;
    cw_explain_trial(court->survey->lab, (CwTrial *)best_example(court, site, suspects, FALSE),
                     found);
    for (guint i = 0; i < found->len; i++) {
        const CwBlame *blame = found->pdata[i];

        if (blame->field && g_str_equal(blame->field->path, site->shape->path) &&
            blame->kind != CW_KIND_PADDING)
            suspects &= ~blame->peers;
    }
    for (guint i = 0; i < found->len; i++) {
        const CwBlame *blame = found->pdata[i];

        if (blame->field && blame->peers & suspects & ~cw_blames_on(court->blames, blame->field)) {
            others |= blame->peers;
            cw_blames_add(court->blames, g_steal_pointer(&found->pdata[i]));
        }
    }
    return suspects & others;
}

static void sentence(Court *court, guint index, CwPeerSet bad, gboolean excused)
{
    const CwSite *site = cw_survey_site(court->survey, index);
    CwSplit split = cw_classify_split(court->survey->lab, court->survey->pivot, court->peers,
                                      bad_peers(court, NULL, excused));
    CwPeerSet by_kind[CW_KIND_COUNT] = { 0 };

    CW_EACH_PEER (peer, bad) {
        CwKind kind = cw_classify(&court->evidence[peer], excused, split);

        /* A decoder that is out of step misreads any field, in no way that has a name. */
        if (kind != CW_KIND_VALUE || side_of(&court->evidence[peer], excused) != CW_SIDE_DECODE ||
            !cw_peer_in(cw_blames_shifted(court->blames), peer))
            by_kind[kind] |= cw_peer_bit(peer);
    }
    for (guint kind = 0; kind < CW_KIND_COUNT; kind++) {
        CwPeerSet peers = by_kind[kind];
        gboolean in_sum = !excused;
        gboolean swapped = TRUE;

        if (peers == 0)
            continue;

        CwBlame *blame = cw_blame_new_at(court->survey, kind, 0, (gint)index,
                                         best_example(court, site, peers, excused), peers);
        CW_EACH_PEER (peer, peers) {
            blame->side |= side_of(&court->evidence[peer], excused);
            in_sum = in_sum && all_bad(&court->evidence[peer], cw_evidence_only_shared);
            swapped = in_sum && swapped && all_bad(&court->evidence[peer], is_swapped);
        }
        blame->severity = excused ? CW_SEVERITY_WARNING : CW_SEVERITY_ERROR;
        blame->remark = excused ? CW_REMARK_OUT_OF_DOMAIN : CW_REMARK_NONE;
        if (in_sum)
            blame->remark = CW_REMARK_CHECKSUM;
        if (swapped)
            blame->kind = CW_KIND_BYTE_ORDER;
        if (in_sum && (swapped || kind != CW_KIND_BYTE_ORDER))
            g_ptr_array_add(court->sums, blame);
        else
            cw_blames_add(court->blames, blame);
    }
}

/* A probe that has another field misread, and its own too if that is all that explains it. */
static void follow_elsewhere(const Court *court, const CwEvidence *evidence)
{
    for (guint i = 0; i < evidence->samples->len; i++) {
        const CwSample *sample = sample_at(evidence, i);
        CwReading *reading = sample->trial->readings[sample->reading.sender];
        g_autoptr(GPtrArray) found = NULL;

        if (sample->sign != CW_SIGN_ELSEWHERE || sample->excused)
            continue;
        found = cw_blames_new();
        cw_reading_run(court->survey->lab, reading, cw_peer_bit(sample->pivot));
        if (sample->reading.receiver != sample->pivot &&
            cw_readings_agree(sample->trial->readings[sample->pivot], sample->pivot, reading,
                              sample->pivot))
            cw_explain_reading(court->survey->lab, reading, sample->pivot, sample->reading.receiver,
                               found);
        if (found->len == 0)
            g_ptr_array_add(found, cw_blame_new_at(court->survey, CW_KIND_VALUE, CW_SIDE_BOTH,
                                                   (gint)evidence->site, sample->trial,
                                                   cw_peer_bit(evidence->peer)));
        cw_blames_move(court->blames, found, NULL);
        return;
    }
}

/* The peers on which the field's width is at fault already, which explains its other signs. */
static CwPeerSet resized_on(const GPtrArray *blames, const CwShape *field)
{
    CwPeerSet peers = 0;

    for (guint i = 0; i < blames->len; i++) {
        const CwBlame *blame = blames->pdata[i];

        if (blame->kind == CW_KIND_SIZE && blame->field == field && field->kind != CW_SHAPE_BYTES)
            peers |= blame->peers;
    }
    return peers;
}

/*
 * Notes the fields in whose place the peer's encoder puts this site's bits, as when printf takes
 * one argument for two. Returns whether the site itself is only pushed into the next one's place.
 * One that is pushed off the wire is lost, and is blamed.
 */
static gboolean is_displaced(const Court *court, const CwEvidence *evidence)
{
    const CwSurvey *survey = court->survey;
    const CwSite *site = cw_survey_site(survey, evidence->site);
    gboolean displaced = cw_peer_in(court->displaced[site->shape->index], evidence->peer);

    for (guint i = 0; cw_trial_wires_agree(survey->base, survey->pivot, evidence->peer) &&
                      i < evidence->samples->len;
         i++) {
        const CwSample *sample = sample_at(evidence, i);
        g_autoptr(GPtrArray) one = g_ptr_array_new();

        if (sample->sign != CW_SIGN_BYTES || sample->pivot != survey->pivot ||
            site->shape->kind != CW_SHAPE_INTEGER)
            continue;
        g_ptr_array_add(one, (gpointer)sample->trial);
        cw_trials_cross(survey->lab, one, cw_peer_bit(evidence->peer), cw_peer_bit(survey->pivot));

        const CwValue *read =
            cw_reading_value(sample->trial->readings[evidence->peer], survey->pivot);
        g_autoptr(GArray) changes = read ? cw_differences(survey->lab->message->shape,
                                                          survey->base->value, read, survey->pivot)
                                         : NULL;
        displaced = displaced && changes;
        for (guint j = 0; changes && j < changes->len; j++) {
            const CwShape *changed = g_array_index(changes, CwDifference, j).shape;

            displaced = displaced && changed != site->shape;
            court->displaced[changed->index] |=
                changed->index > site->shape->index ? cw_peer_bit(evidence->peer) : 0;
        }
    }
    return displaced && site->shape->kind == CW_SHAPE_INTEGER &&
           cw_survey_map(survey, evidence->peer) &&
           cw_survey_map(survey, evidence->peer)->footprints[evidence->site].reacts &&
           cw_trial_wires_agree(survey->base, survey->pivot, evidence->peer) &&
           side_of(evidence, FALSE) == CW_SIDE_ENCODE;
}

static void try_site(Court *court, guint index, const CwView *views)
{
    const CwSurvey *survey = court->survey;
    const CwSite *site = cw_survey_site(survey, index);

    CW_EACH_PEER (peer, court->peers)
        cw_evidence_gather(&court->evidence[peer], survey, index, peer, views[peer]);

    CwPeerSet open = court->peers & ~resized_on(court->blames, site->shape);
    CwPeerSet bad = bad_peers(court, court->probes_too ? NULL : survey->base, FALSE) & open;
    CwPeerSet guilty = bad;

    /* Bit-fields in another order all take each other's places. */
    CW_EACH_PEER (peer, site->shape->placements[survey->pivot].bit_size == 0 ? bad : 0)
        guilty &= is_displaced(court, &court->evidence[peer]) ? ~cw_peer_bit(peer) : guilty;
    sentence(court, index, guilty & ~look_behind(court, site, guilty), FALSE);
    if (court->probes_too) {
        sentence(court, index, bad_peers(court, NULL, TRUE) & open & ~bad, TRUE);
        CW_EACH_PEER (peer, open & ~bad & ~cw_blames_shifted(court->blames))
            follow_elsewhere(court, &court->evidence[peer]);
    }
    CW_EACH_PEER (peer, court->peers)
        cw_evidence_clear(&court->evidence[peer]);
}

/* Where field after field differs in a checksum alone, the fault is in how that is made or stored.
 */
static void settle_sums(Court *court)
{
    guint by_kind[CW_KIND_COUNT] = { 0 };
    guint feeding = 0;

    for (guint i = 0; i < court->sums->len; i++)
        by_kind[((const CwBlame *)court->sums->pdata[i])->kind]++;
    for (guint site = 0; court->sums->len > 0 && site < court->survey->sites->len; site++)
        feeding += cw_survey_map(court->survey, court->survey->pivot)->footprints[site].feeds_shared
                       ? 1
                       : 0;
    for (guint i = 0; i < court->sums->len; i++) {
        CwBlame *blame = court->sums->pdata[i];

        if (by_kind[blame->kind] >= 2 && by_kind[blame->kind] * 2 > feeding) {
            blame->field = NULL;
            blame->located = 0;
        }
        cw_blames_add(court->blames, blame);
    }
}

void cw_explain_sites(const CwSurvey *survey, const CwView *views, gboolean probes_too,
                      GPtrArray *blames)
{
    g_autoptr(GPtrArray) sums = g_ptr_array_new();
    g_autofree CwPeerSet *displaced = g_new0(CwPeerSet, survey->lab->message->node_count);
    Court court = { .survey = survey,
                    .probes_too = probes_too,
                    .blames = blames,
                    .sums = sums,
                    .displaced = displaced,
                    .peers = survey->lab->peers & ~cw_peer_bit(survey->pivot) };

    for (guint site = 0; site < survey->sites->len; site++)
        try_site(&court, site, views);
    settle_sums(&court);
}
