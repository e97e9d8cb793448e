#include "explain/attribute.h"

#include "compare/relation.h"
#include "explain/casualty.h"
#include "explain/cure.h"
#include "explain/leak.h"
#include "explain/misread.h"
#include "explain/narrow.h"
#include "explain/probe.h"
#include "explain/shift.h"
#include "explain/verdict.h"

static gboolean shows_refusal(const CwSurvey *survey, const CwTrial *trial, guint peer)
{
    return cw_trial_refusal_differs(trial, survey->pivot, peer);
}

static gboolean shows_other_bytes(const CwSurvey *survey, const CwTrial *trial, guint peer)
{
    return cw_trial_bytes_differ(trial, survey->pivot, peer);
}

static gboolean shows_misreading(const CwSurvey *survey, const CwTrial *trial, guint peer)
{
    return cw_view_misreads(survey->lab, trial, peer, cw_view_usual(survey->lab));
}

/* The last resort: blames the fields that the base's symptom rests on, or else none. */
static const CwTrial *blame_by_cure(const CwSurvey *survey, guint peer, CwSymptom symptom,
                                    CwKind kind, CwSide side, GPtrArray *blames)
{
    const CwTrial *cured = NULL;
    g_autoptr(GArray) sites = cw_cure_find(survey, peer, symptom, &cured);

    for (guint i = 0; i < MAX(sites->len, 1); i++) {
        gint site = sites->len > 0 ? (gint)g_array_index(sites, guint, i) : -1;

        CwBlame *blame = cw_blame_new_at(survey, kind, side, site, survey->base, cw_peer_bit(peer));

        /* An empty list cures whatever is wrong with its elements. */
        if (blame->field && blame->field->controls &&
            blame->field->controls->parent == blame->field->parent) {
            blame->field = blame->field->controls;
            blame->path.steps[blame->path.depth - 1] = blame->field->place;
            blame->located = 0;
        }
        cw_blames_add(blames, blame);
    }
    return cured;
}

/* Bytes that differ where no field's own do: a checksum, or a stream that is compressed. */
static const CwTrial *blame_leftover_bytes(const CwSurvey *survey, guint peer, GPtrArray *blames)
{
    const CwMap *ours = cw_survey_map(survey, survey->pivot);
    const CwMap *theirs = cw_survey_map(survey, peer);
    gboolean swapped =
        ours->length == theirs->length &&
        cw_relate_bytes(ours->bytes, theirs->bytes, ours->length) & CW_RELATION_SWAPPED;

    if (!swapped)
        return blame_by_cure(survey, peer, shows_other_bytes, CW_KIND_VALUE, CW_SIDE_ENCODE,
                             blames);

    CwBlame *blame = cw_blame_new_at(survey, CW_KIND_BYTE_ORDER, CW_SIDE_ENCODE, -1, survey->base,
                                     cw_peer_bit(peer));
    blame->remark = CW_REMARK_CHECKSUM;
    cw_blames_add(blames, blame);
    return NULL;
}

/* Whether a peer's decoder loses its place: it misreads the base, or other fields than a probe's.
 */
static gboolean loses_place(const CwSurvey *survey, guint peer, CwView view, gboolean probes_too)
{
    gboolean lost = cw_view_misreads(survey->lab, survey->base, peer, view);

    for (guint site = 0; probes_too && !lost && site < survey->sites->len; site++) {
        CwEvidence evidence;

        cw_evidence_gather(&evidence, survey, site, peer, view);
        for (guint i = 0; i < evidence.samples->len; i++)
            lost |= g_array_index(evidence.samples, CwSample, i).sign == CW_SIGN_ELSEWHERE;
        cw_evidence_clear(&evidence);
    }
    return lost;
}

/* The base with a telling value in every field, so that a misread one cannot pass for right. */
static CwTrial *busy_trial(const CwSurvey *survey)
{
    g_autoptr(CwValue) value = cw_value_ref(survey->base->value);

    for (guint i = 0; i < survey->sites->len; i++) {
        const CwSite *site = cw_survey_site(survey, i);

        for (guint j = 0; !cw_probe_is_structural(site->shape) && j < site->probes->len; j++) {
            const CwTrial *probe = site->probes->pdata[j];
            const CwValue *part = cw_site_value(site, probe);

            if (!cw_trial_is_common(probe, survey->base) ||
                !cw_trial_got_through(probe, survey->pivot) || part->kind == CW_VALUE_NULL)
                continue;
            cw_value_set(&value, &site->path, cw_value_ref(part));
            break;
        }
    }

    CwTrial *busy = cw_trial_distinct(survey->lab, value);
    return busy ? busy : cw_trial_ref(survey->base);
}

static void give_pivots_bytes(const CwSurvey *survey, guint peer)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new();

    g_ptr_array_add(trials, survey->base);
    for (guint site = 0; site < survey->sites->len; site++) {
        const GPtrArray *probes = cw_survey_site(survey, site)->probes;

        for (guint i = 0; i < probes->len; i++)
            if (cw_peer_in(((const CwTrial *)probes->pdata[i])->holders, peer))
                g_ptr_array_add(trials, probes->pdata[i]);
    }
    cw_trials_cross(survey->lab, trials, cw_peer_bit(survey->pivot), cw_peer_bit(peer));
}

/* Explains a decoder that loses its place, and says whose bytes it can still be judged by. */
static CwView choose_view(const CwSurvey *survey, guint peer, gboolean probes_too,
                          GPtrArray *blames)
{
    CwLab *lab = survey->lab;
    CwView view = cw_site_is_by_value(survey, NULL) || lab->has_native ? CW_VIEW_ALL : CW_VIEW_OWN;

    if (!loses_place(survey, peer, view, probes_too))
        return view == CW_VIEW_ALL && !cw_site_is_by_value(survey, NULL) ? CW_VIEW_OWN : view;
    if (view == CW_VIEW_ALL) {
        cw_explain_shifts(survey, peer, blames);
        if (cw_peer_in(cw_blames_shifted(blames), peer))
            return CW_VIEW_NONE;
    } else if (cw_trial_bytes_differ(survey->base, survey->pivot, peer)) {
        view = CW_VIEW_PIVOTS;
        give_pivots_bytes(survey, peer);
        if (!loses_place(survey, peer, view, probes_too))
            return view;
        if (cw_peer_in(cw_blames_shifted(blames), peer))
            return CW_VIEW_NONE;
    }

    g_autoptr(GPtrArray) found = cw_blames_new();
    g_autoptr(CwTrial) example = probes_too ? busy_trial(survey) : cw_trial_ref(survey->base);
    CwReading *reading = example->readings[survey->pivot];
    cw_reading_run(lab, reading, cw_peer_bit(peer));
    if (!cw_readings_agree(reading, survey->pivot, reading, peer))
        cw_explain_reading(lab, reading, survey->pivot, peer, found);

    gboolean shifted = cw_blames_shifted(found) != 0;
    for (guint i = 0; i < found->len; i++)
        shifted |= ((const CwBlame *)found->pdata[i])->kind == CW_KIND_VALUE;
    /* Probes tell a field's fault better than one reading does, as long as nothing has moved. */
    if (shifted || cw_view_misreads(lab, survey->base, peer, view))
        cw_blames_move(blames, found, NULL);
    return shifted ? CW_VIEW_NONE : view;
}

/* What the base shows on one peer, before its sites are judged. */
static const CwTrial *explain_base(const CwSurvey *survey, guint peer, GPtrArray *blames)
{
    if (cw_trial_leaks(survey->base, peer))
        cw_explain_leaks(survey, peer, blames);
    if (cw_trial_bytes_differ(survey->base, survey->pivot, peer) &&
        !cw_site_is_by_value(survey, NULL)) {
        g_autoptr(GPtrArray) found = cw_blames_new();

        cw_explain_shifts(survey, peer, found);
        for (guint i = 0; i < found->len; i++)
            if (!cw_site_is_by_value(survey, ((const CwBlame *)found->pdata[i])->field))
                cw_blames_add(blames, g_steal_pointer(&found->pdata[i]));
    }
    if (cw_trial_death(survey->base, peer))
        return cw_peer_in(cw_blames_shifted(blames), peer) && survey->base->readings[peer]
                   ? NULL
                   : cw_explain_base_death(survey, peer, blames);
    if (cw_trial_refusal_differs(survey->base, survey->pivot, peer))
        return blame_by_cure(survey, peer, shows_refusal, CW_KIND_REJECTED, CW_SIDE_ENCODE, blames);
    return NULL;
}

/* And after: whatever is still unexplained is reported all the same. */
static const CwTrial *explain_rest(const CwSurvey *survey, guint peer, GPtrArray *blames)
{
    const CwLab *lab = survey->lab;
    gboolean bytes_count = cw_trial_bytes_differ(survey->base, survey->pivot, peer) &&
                           !cw_lab_compares_values(lab) && !lab->has_native;
    CwMisreading misreading;

    if (bytes_count)
        cw_explain_gaps(survey, peer, blames);
    if (cw_peer_in(cw_blames_peers(blames), peer))
        return NULL;
    if (bytes_count)
        return blame_leftover_bytes(survey, peer, blames);
    if (!cw_view_find_misreading(lab, survey->base, peer, cw_view_usual(lab), &misreading))
        return NULL;

    gboolean refused =
        !cw_reading_value(survey->base->readings[misreading.sender], misreading.receiver) ||
        !cw_trial_got_through(survey->base, survey->pivot);
    return blame_by_cure(survey, peer, shows_misreading, refused ? CW_KIND_REJECTED : CW_KIND_VALUE,
                         misreading.receiver == peer ? CW_SIDE_DECODE : CW_SIDE_ENCODE, blames);
}

const CwTrial *cw_explain_survey(const CwSurvey *survey, gboolean probes_too, GPtrArray *blames)
{
    g_autoptr(GPtrArray) found = cw_blames_new();
    CwPeerSet others = survey->lab->peers & ~cw_peer_bit(survey->pivot);
    CwView views[CW_MAX_PEERS] = { CW_VIEW_NONE };
    const CwTrial *better = NULL;
    CwPeerSet tight = 0;

    CW_EACH_PEER (peer, survey->lab->peers) {
        const CwTrial *cured = explain_base(survey, peer, found);

        better = better ? better : cured;
        tight |= cw_trial_leaks(survey->base, peer) ? 0 : cw_peer_bit(peer);
        if (probes_too && !cw_trial_death(survey->base, peer))
            cw_explain_probe_deaths(survey, peer, found);
    }
    CW_EACH_PEER (peer, cw_trial_wire(survey->base, survey->pivot) ? others : 0)
        views[peer] = choose_view(survey, peer, probes_too, found);
    cw_explain_sites(survey, views, probes_too, found);
    CW_EACH_PEER (peer, others) {
        const CwTrial *cured = explain_rest(survey, peer, found);

        better = better ? better : cured;
    }
    for (guint site = 0; probes_too && site < survey->sites->len; site++)
        cw_explain_narrow_types(survey, site, found);
    cw_explain_probe_leaks(survey, probes_too ? tight : 0, found);
    cw_blames_move(blames, found, NULL);
    return better;
}

void cw_explain_trial(CwLab *lab, CwTrial *trial, GPtrArray *blames)
{
    gboolean aside = lab->aside;

    /* These variations only serve to explain the trial, and are no cases of their own. */
    lab->aside = TRUE;

    g_autoptr(CwSurvey) survey = cw_survey_new(lab, trial, NULL);
    cw_explain_survey(survey, FALSE, blames);
    lab->aside = aside;
}
