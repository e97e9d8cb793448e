#include "explain/evidence.h"

#include "compare/difference.h"
#include "explain/probe.h"

#include <math.h>
#include <string.h>

/* How far a length prefix that grows on one peer only can move a field. */
enum { DRIFT = 4 };

gboolean cw_site_is_by_value(const CwSurvey *survey, const CwShape *shape)
{
    const CwLab *lab = survey->lab;

    return lab->by_value || (lab->is_volatile && lab->message->decoders != 0) ||
           (shape && shape->native);
}

/* One side of a comparison. */
typedef struct {
    const CwMap *map;
    const guint8 *bytes, *marks;
    gsize length;
    gssize growth; /* over the base */
} Side;

static Side side_of(const CwSurvey *survey, const CwTrial *trial, guint peer)
{
    Side side = { .map = cw_survey_map(survey, peer), .marks = trial->marks[peer] };

    side.bytes = g_bytes_get_data(cw_trial_wire(trial, peer), &side.length);
    side.growth = (gssize)side.length - (gssize)side.map->length;
    return side;
}

static gboolean is_masked(const Side *side, gsize at)
{
    return (side->marks && side->marks[at]) ||
           side->map->marks[at] & (CW_MAP_SHARED | CW_MAP_MASKED);
}

/* With `changes`, only what the probe changed counts, since other sites are in the same slots. */
static gboolean slots_differ(const Side sides[CW_SIDES], const CwMatch *match, gboolean changes)
{
    gsize size = cw_extent_size(match->slots[CW_PIVOT]);

    for (gsize i = 0; size == cw_extent_size(match->slots[CW_OTHER]) && i < size; i++) {
        guint8 difference = 0;
        gboolean masked = FALSE;

        for (guint side = 0; side < CW_SIDES; side++) {
            gsize at = match->slots[side].start + i;

            difference ^= sides[side].bytes[at] ^ (changes ? sides[side].map->bytes[at] : 0);
            masked |= is_masked(&sides[side], at);
        }
        if (difference != 0 && !masked)
            return TRUE;
    }
    return FALSE;
}

static gboolean holds_near(const Side *side, gsize start, const guint8 *bytes, gsize size)
{
    gsize from = MIN(start - MIN(start, DRIFT), side->length);
    gsize to = MIN(start + size + DRIFT, side->length);

    return size == 0 || memmem(side->bytes + from, to - from, bytes, size) != NULL;
}

/* For a probe that changes the message's length: text, or a varint. */
static gboolean grown_slots_differ(const Side sides[CW_SIDES], const CwMatch *match, gboolean pads)
{
    gssize size = G_MAXSSIZE;

    if (ABS(sides[CW_PIVOT].growth - sides[CW_OTHER].growth) > 1 && !pads)
        return TRUE;
    for (guint side = 0; side < CW_SIDES; side++)
        size = MIN(size, (gssize)cw_extent_size(match->slots[side]) + sides[side].growth);
    for (guint side = 0; side < CW_SIDES && size > 0; side++)
        if (sides[side].marks ||
            holds_near(&sides[!side], match->slots[!side].start,
                       sides[side].bytes + match->slots[side].start, (gsize)size))
            return FALSE;
    return size > 0;
}

/* Whether the lengths that a probe leads to may differ for reasons that the walk already knows. */
static gboolean shifts_explain_growth(const CwEvidence *evidence, const CwWalk *walk)
{
    const CwShape *shape = cw_evidence_site(evidence)->shape;

    if (!cw_probe_is_structural(shape) && shape->kind != CW_SHAPE_BYTES)
        return FALSE;
    return walk->shifts->len > 0;
}

static gboolean changes_wire(const CwSurvey *survey, const CwTrial *trial, guint peer)
{
    return !g_bytes_equal(cw_trial_wire(trial, peer), cw_trial_wire(survey->base, peer));
}

static gboolean base_differs(const CwEvidence *evidence, const CwWalk *walk,
                             const Side sides[CW_SIDES])
{
    const CwSurvey *survey = evidence->survey;
    const CwSite *site = cw_evidence_site(evidence);

    /* A number in text or a varint is longer on one peer if changing it takes more from that one.
     */
    for (guint i = 0; site->shape->kind != CW_SHAPE_BYTES && !cw_probe_is_structural(site->shape) &&
                      i < site->probes->len;
         i++) {
        const CwTrial *probe = site->probes->pdata[i];
        const CwValue *value = cw_site_value(site, probe);

        if (value->bits == 0 && cw_trial_wire(probe, survey->pivot) &&
            cw_trial_wire(probe, evidence->peer) &&
            side_of(survey, probe, survey->pivot).growth !=
                side_of(survey, probe, evidence->peer).growth)
            return TRUE;
    }
    for (guint role = 0; role < CW_PIECE_ROLES; role++)
        if (walk->matches[evidence->site][role].found &&
            slots_differ(sides, &walk->matches[evidence->site][role], FALSE))
            return TRUE;
    return FALSE;
}

/* Where the base's bytes differ already, only the site's own slots tell what a probe does. */
static gboolean bytes_differ(const CwEvidence *evidence, const CwTrial *trial, guint pivot)
{
    const CwSurvey *survey = evidence->survey;
    const CwSite *site = cw_evidence_site(evidence);
    guint peer = evidence->peer;

    if (cw_trial_wires_agree(trial, pivot, peer) || cw_site_is_by_value(survey, site->shape) ||
        !cw_trial_wire(survey->base, pivot) || !cw_trial_wire(survey->base, peer))
        return FALSE;
    if (cw_trial_wires_agree(survey->base, pivot, peer) && !survey->lab->is_volatile &&
        !(survey->lab->has_native && cw_probe_is_structural(site->shape)))
        return TRUE;
    if (pivot != survey->pivot)
        return FALSE;

    const CwWalk *walk = cw_survey_walk(survey, peer);
    const CwMatch *match = &walk->matches[evidence->site][CW_PIECE_CONTENT];
    const Side sides[CW_SIDES] = { side_of(survey, trial, pivot), side_of(survey, trial, peer) };
    gboolean grows = sides[CW_PIVOT].growth != 0 || sides[CW_OTHER].growth != 0;
    gboolean excused = shifts_explain_growth(evidence, walk) || survey->lab->is_volatile;
    if (trial == survey->base)
        return base_differs(evidence, walk, sides);
    if (cw_probe_is_structural(site->shape) || cw_site_value(site, trial)->kind == CW_VALUE_NULL)
        return !excused && !survey->lab->has_native &&
               ABS(sides[CW_PIVOT].growth - sides[CW_OTHER].growth) > 1 &&
               !(site->shape->controls && site->shape->controls->kind == CW_SHAPE_UNION);
    if (!match->found)
        return !survey->lab->is_volatile &&
               changes_wire(survey, trial, pivot) != changes_wire(survey, trial, peer);
    return grows ? grown_slots_differ(sides, match, excused)
                 : slots_differ(sides, match, match->crowded);
}

static GArray *misread_fields(const CwSample *sample)
{
    const CwReading *own = sample->trial->readings[sample->pivot];
    const CwValue *expected = cw_reading_value(own, sample->pivot);
    const CwValue *got =
        cw_reading_value(sample->trial->readings[sample->reading.sender], sample->reading.receiver);

    return expected && got ? cw_differences(own->shape, expected, got, sample->reading.receiver)
                           : NULL;
}

static gboolean concerns(const CwSite *site, const CwDifference *difference)
{
    return cw_path_equal(&difference->path, &site->path) ||
           difference->shape->control == site->shape;
}

static gboolean lists_shape(const GArray *differences, const CwShape *shape)
{
    for (guint i = 0; differences && i < differences->len; i++)
        if (g_array_index(differences, CwDifference, i).shape == shape)
            return TRUE;
    return FALSE;
}

/* `base` is how the base was misread, or NULL. What it shows already is not this probe's doing. */
static CwSign reading_sign(const CwSite *site, const CwSample *sample, const CwSample *base)
{
    g_autoptr(GArray) differences = misread_fields(sample);
    g_autoptr(GArray) known = base ? misread_fields(base) : NULL;
    CwSign sign = CW_SIGN_SAME;

    if (base && !known)
        return CW_SIGN_SAME;
    if (!differences)
        return CW_SIGN_READ_REFUSAL;
    if (differences->len == 0)
        return base ? CW_SIGN_SAME : CW_SIGN_ELSEWHERE;
    for (guint i = 0; i < differences->len; i++) {
        const CwDifference *difference = &g_array_index(differences, CwDifference, i);

        if (concerns(site, difference))
            sign = sign == CW_SIGN_SAME ? CW_SIGN_MISREAD : sign;
        else if (!lists_shape(known, difference->shape))
            sign = CW_SIGN_ELSEWHERE;
    }
    return sign;
}

static gboolean comes_back(const CwSite *site, const CwTrial *trial)
{
    double sent = cw_site_value(site, trial)->high;

    CW_EACH_PEER (peer, trial->holders) {
        const CwValue *read =
            trial->readings[peer] ? cw_reading_value(trial->readings[peer], peer) : NULL;
        const CwValue *got = read ? cw_value_at(read, &site->path) : NULL;

        if (got && got->kind == CW_VALUE_REAL &&
            (got->high == sent || (isnan(got->high) && isnan(sent)) ||
             (isfinite(sent) && fabs(got->high - sent) <= MAX(1, fabs(sent) / 100))))
            return TRUE;
    }
    return FALSE;
}

/* A float that no peer gets back even roughly, while tamer ones survive. */
static gboolean is_out_of_domain(const CwEvidence *evidence, const CwTrial *trial)
{
    const CwSite *site = cw_evidence_site(evidence);
    double sent = cw_site_value(site, trial)->high;

    if (site->shape->kind != CW_SHAPE_REAL || site->shape->choices || !trial->generated)
        return FALSE;
    if (evidence->survey->lab->message->decoders == 0)
        return !(fabs(sent) <= G_MAXINT16);
    for (guint i = 0; !comes_back(site, trial) && i < site->probes->len; i++)
        if (comes_back(site, site->probes->pdata[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_nan(const CwValue *value)
{
    return value->kind == CW_VALUE_REAL && isnan(value->high);
}

static void add_sample(CwEvidence *evidence, const CwTrial *trial, CwView view,
                       const CwSample *base_misread)
{
    const CwSurvey *survey = evidence->survey;
    guint peer = evidence->peer;
    CwSample sample = { .trial = trial, .pivot = cw_trial_pivot(survey->lab, trial) };
    CwOutcome ours = trial->encodings[sample.pivot].outcome;
    CwOutcome theirs =
        cw_peer_in(survey->lab->message->encoders, peer) ? trial->encodings[peer].outcome : ours;

    if (sample.pivot == peer || ours == CW_NOT_RUN || ours == CW_DIED || theirs == CW_NOT_RUN ||
        theirs == CW_DIED || (ours == CW_REFUSED && theirs == CW_REFUSED))
        return;
    if (ours != theirs) {
        if (survey->base->encodings[sample.pivot].outcome != survey->base->encodings[peer].outcome)
            return;
        sample.sign = CW_SIGN_WRITE_REFUSAL;
    } else if (!is_nan(cw_site_value(cw_evidence_site(evidence), trial)) &&
               bytes_differ(evidence, trial, sample.pivot)) {
        sample.sign = CW_SIGN_BYTES;
    } else if (trial != survey->base &&
               cw_view_find_misreading(survey->lab, trial, peer, view, &sample.reading)) {
        sample.sign = reading_sign(cw_evidence_site(evidence), &sample, base_misread);
    }
    sample.excused = sample.sign != CW_SIGN_SAME && is_out_of_domain(evidence, trial);
    g_array_append_val(evidence->samples, sample);
}

/* Among bit-fields that share bytes, the base's difference is theirs whose probes differ too. */
static void acquit_crowd(CwEvidence *evidence)
{
    CwSample *samples = &g_array_index(evidence->samples, CwSample, 0);

    if (evidence->samples->len == 0 || samples[0].trial != evidence->survey->base ||
        samples[0].sign != CW_SIGN_BYTES ||
        !cw_survey_walk(evidence->survey, evidence->peer)
             ->matches[evidence->site][CW_PIECE_CONTENT]
             .crowded)
        return;
    for (guint i = 1; i < evidence->samples->len; i++)
        if (samples[i].sign == CW_SIGN_BYTES)
            return;
    samples[0].sign = CW_SIGN_SAME;
}

void cw_evidence_gather(CwEvidence *evidence, const CwSurvey *survey, guint site, guint peer,
                        CwView view)
{
    const GPtrArray *probes = cw_survey_site(survey, site)->probes;
    CwSample base = { .trial = survey->base, .pivot = survey->pivot };

    if (view != CW_VIEW_NONE && cw_site_is_by_value(survey, cw_survey_site(survey, site)->shape))
        view = CW_VIEW_ALL;

    gboolean base_misread =
        cw_view_find_misreading(survey->lab, survey->base, peer, view, &base.reading);
    *evidence = (CwEvidence){ survey, site, peer, g_array_new(FALSE, FALSE, sizeof(CwSample)) };
    add_sample(evidence, survey->base, view, NULL);
    for (guint i = 0; i < probes->len; i++)
        if (!cw_site_changes_member(cw_evidence_site(evidence), survey->base, probes->pdata[i]))
            add_sample(evidence, probes->pdata[i], view, base_misread ? &base : NULL);
    acquit_crowd(evidence);
}

void cw_evidence_clear(CwEvidence *evidence)
{
    g_clear_pointer(&evidence->samples, g_array_unref);
}

gboolean cw_evidence_slices(const CwEvidence *evidence, const CwSample *sample,
                            CwExtent slices[CW_SIDES])
{
    const CwSurvey *survey = evidence->survey;
    gsize length = 0;
    gsize other_length = 0;
    const guint8 *ours = g_bytes_get_data(cw_trial_wire(sample->trial, sample->pivot), &length);
    const guint8 *theirs =
        g_bytes_get_data(cw_trial_wire(sample->trial, evidence->peer), &other_length);
    gboolean located =
        cw_survey_locate(survey, evidence->site, sample->trial, sample->pivot, &slices[CW_PIVOT]);

    if (!cw_trial_wires_agree(survey->base, sample->pivot, evidence->peer) ||
        length != other_length) {
        const CwWalk *walk =
            sample->pivot == survey->pivot ? cw_survey_walk(survey, evidence->peer) : NULL;

        for (guint role = CW_PIECE_ROLES; walk && sample->trial == survey->base && role-- > 0;) {
            const CwMatch *match = &walk->matches[evidence->site][role];
            const Side sides[CW_SIDES] = { side_of(survey, sample->trial, sample->pivot),
                                           side_of(survey, sample->trial, evidence->peer) };

            if (match->found && slots_differ(sides, match, FALSE)) {
                memcpy(slices, match->slots, sizeof match->slots);
                return TRUE;
            }
        }
        return located && cw_survey_locate(survey, evidence->site, sample->trial, evidence->peer,
                                           &slices[CW_OTHER]);
    }

    /* The two are aligned, so take in every byte that differs and is no checksum's. */
    const CwMap *map = cw_survey_map(survey, sample->pivot);
    CwExtent extent = located ? slices[CW_PIVOT] : (CwExtent){ length, 0 };
    for (gsize at = 0; length == map->length && at < length; at++)
        if (ours[at] != theirs[at] && !(map->marks[at] & (CW_MAP_SHARED | CW_MAP_MASKED)))
            extent = (CwExtent){ MIN(extent.start, at), MAX(extent.end, at + 1) };
    slices[CW_PIVOT] = slices[CW_OTHER] = extent;
    return extent.start < extent.end;
}

gboolean cw_evidence_only_shared(const CwEvidence *evidence, const CwSample *sample)
{
    const CwSurvey *survey = evidence->survey;
    const Side sides[CW_SIDES] = { side_of(survey, sample->trial, sample->pivot),
                                   side_of(survey, sample->trial, evidence->peer) };
    CwExtent own = { 0, 0 };

    if (sides[CW_PIVOT].length != sides[CW_OTHER].length ||
        sides[CW_PIVOT].map->length != sides[CW_OTHER].map->length ||
        !cw_survey_locate(survey, evidence->site, sample->trial, sample->pivot, &own))
        return FALSE;
    for (gsize at = 0; at < sides[CW_PIVOT].length; at++) {
        gsize in_base = at < own.start ? at : at - (gsize)sides[CW_PIVOT].growth;

        if (sides[CW_PIVOT].bytes[at] != sides[CW_OTHER].bytes[at] &&
            ((at >= own.start && at < own.end) || in_base >= sides[CW_PIVOT].map->length ||
             !((sides[CW_PIVOT].map->marks[in_base] | sides[CW_OTHER].map->marks[in_base]) &
               CW_MAP_SHARED)))
            return FALSE;
    }
    return TRUE;
}
