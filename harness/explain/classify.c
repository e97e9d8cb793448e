#include "explain/classify.h"

#include "compare/difference.h"
#include "compare/relation.h"

#include <math.h>

gboolean cw_sample_is_bad(const CwSample *sample, gboolean excused)
{
    return sample->sign >= CW_SIGN_MISREAD && sample->excused == excused;
}

/* How what `receiver` read of the site relates to what the pivot read of its own bytes. */
static CwRelation relate_reading(const CwEvidence *evidence, const CwSample *sample, guint sender,
                                 guint receiver)
{
    const CwSite *site = cw_evidence_site(evidence);
    const CwReading *own = sample->trial->readings[sample->pivot];
    const CwValue *expected = cw_reading_value(own, sample->pivot);
    const CwValue *got = cw_reading_value(sample->trial->readings[sender], receiver);
    g_autoptr(GArray) differences =
        expected && got ? cw_differences(own->shape, expected, got, receiver) : NULL;
    guint relations = CW_RELATION_NONE;

    for (guint i = 0; differences && i < differences->len; i++) {
        const CwDifference *difference = &g_array_index(differences, CwDifference, i);

        if (cw_path_equal(&difference->path, &site->path) ||
            difference->shape->control == site->shape)
            relations |= cw_relate_values(difference->shape, difference->left, difference->right);
        /* The pivot may keep other bytes of a number that is too wide for the wire. */
        if (cw_path_equal(&difference->path, &site->path) && site->shape->kind == CW_SHAPE_INTEGER)
            relations |= cw_relate_values(site->shape, cw_site_value(site, sample->trial),
                                          difference->right) &
                         CW_RELATION_MOVED;
    }
    return (CwRelation)relations;
}

static CwRelation relate_sample(const CwEvidence *evidence, const CwSample *sample)
{
    CwExtent slices[CW_SIDES];

    if (sample->sign == CW_SIGN_MISREAD)
        return relate_reading(evidence, sample, sample->reading.sender, sample->reading.receiver);

    const guint8 *ours = g_bytes_get_data(cw_trial_wire(sample->trial, sample->pivot), NULL);
    const guint8 *theirs = g_bytes_get_data(cw_trial_wire(sample->trial, evidence->peer), NULL);
    guint relations = relate_reading(evidence, sample, evidence->peer, sample->pivot);
    if (cw_evidence_slices(evidence, sample, slices) &&
        cw_extent_size(slices[0]) == cw_extent_size(slices[1]) && cw_extent_size(slices[0]) > 0 &&
        memcmp(ours + slices[0].start, theirs + slices[1].start, cw_extent_size(slices[0])) != 0)
        relations |= cw_relate_bytes(ours + slices[0].start, theirs + slices[1].start,
                                     cw_extent_size(slices[0]));
    return (CwRelation)relations;
}

/* Properties of a probe's value. One that every bad sample has, and a good one lacks, is a clue. */
typedef enum {
    TRAIT_LARGE = 1 << 0,    /* it does not fit 31 bits */
    TRAIT_HIGH_BIT = 1 << 1, /* it has a byte from 0x80 */
    TRAIT_UNEVEN = 1 << 2,   /* reversing its bytes changes it */
    TRAIT_NEGATIVE = 1 << 3,
    TRAIT_ALL = (1 << 4) - 1,
} Trait;

static guint traits_of(const CwEvidence *evidence, const CwSample *sample)
{
    const CwShape *shape = cw_evidence_site(evidence)->shape;
    const CwValue *value = cw_site_value(cw_evidence_site(evidence), sample->trial);
    guint traits = 0;

    if (value->kind == CW_VALUE_REAL)
        return (fabs(value->high) > G_MAXINT16 ? TRAIT_LARGE : 0U) |
               (value->high != 0 ? TRAIT_UNEVEN : 0U);
    for (gsize i = 0; value->kind == CW_VALUE_BYTES && i < value->length; i++)
        traits |= (value->bytes[i] & 0x80 ? TRAIT_HIGH_BIT : 0U) |
                  (value->bytes[i] != value->bytes[0] ? TRAIT_UNEVEN : 0U);
    if (shape->kind != CW_SHAPE_INTEGER)
        return traits;

    guint64 number = cw_shape_number(shape, evidence->peer, value);
    guint bits =
        MIN(cw_shape_bits_on(shape, evidence->peer), cw_shape_bits_on(shape, sample->pivot));
    for (guint bit = 0; bit < bits; bit += 8)
        traits |= (number >> bit & 0x80 ? TRAIT_HIGH_BIT : 0U) |
                  ((guint8)(number >> bit) != (guint8)number ? TRAIT_UNEVEN : 0U);
    return traits | (number > G_MAXINT32 ? TRAIT_LARGE : 0U) |
           (shape->is_signed && (gint64)number < 0 ? TRAIT_NEGATIVE : 0U);
}

typedef struct {
    guint all, any;       /* relations that hold for every bad sample with content, and for some */
    guint traits;         /* of every bad sample */
    guint clues;          /* those of them that some good sample lacks */
    gboolean has_content; /* there is more than refusals */
    gboolean has_good;    /* besides the base */
    gboolean shorter;     /* one peer's bytes are always fewer */
} Summary;

static Summary summarise(const CwEvidence *evidence, gboolean excused)
{
    Summary summary = { .all = CW_RELATION_ANY, .traits = TRAIT_ALL, .shorter = TRUE };
    guint lacking = 0;

    for (guint i = 0; i < evidence->samples->len; i++) {
        const CwSample *sample = &g_array_index(evidence->samples, CwSample, i);

        if (sample->sign == CW_SIGN_SAME)
            lacking |= ~traits_of(evidence, sample);
        summary.has_good |= sample->sign == CW_SIGN_SAME && sample->trial != evidence->survey->base;
        if (!cw_sample_is_bad(sample, excused))
            continue;
        summary.traits &= traits_of(evidence, sample);
        if (sample->sign != CW_SIGN_BYTES && sample->sign != CW_SIGN_MISREAD)
            continue;

        guint relations = relate_sample(evidence, sample);
        summary.has_content = TRUE;
        summary.all &= relations;
        summary.any |= relations;
        summary.shorter &= sample->sign == CW_SIGN_BYTES &&
                           g_bytes_get_size(cw_trial_wire(sample->trial, sample->pivot)) !=
                               g_bytes_get_size(cw_trial_wire(sample->trial, evidence->peer));
    }
    summary.clues = summary.traits & lacking;
    summary.all &= summary.any;
    return summary;
}

static gboolean is_in_list(const CwShape *shape)
{
    if (shape->controls && shape->controls->kind != CW_SHAPE_UNION)
        return TRUE;
    while (shape && shape->kind != CW_SHAPE_ARRAY && shape->kind != CW_SHAPE_BYTES)
        shape = shape->parent;
    return shape != NULL;
}

static gboolean is_lost(const CwEvidence *evidence)
{
    const CwMap *ours = cw_survey_map(evidence->survey, evidence->survey->pivot);
    const CwMap *theirs = cw_survey_map(evidence->survey, evidence->peer);

    return ours && theirs && theirs->footprints[evidence->site].accepted &&
           ours->footprints[evidence->site].reacts != theirs->footprints[evidence->site].reacts;
}

CwKind cw_classify_field(const CwLab *lab, const CwShape *field, guint pivot, guint peer,
                         CwKind suggested)
{
    const CwTraits *ours = cw_lab_traits(lab, pivot);
    const CwTraits *theirs = cw_lab_traits(lab, peer);
    gboolean order_differs = ours->big_endian != theirs->big_endian;
    gboolean reordered = suggested == CW_KIND_VALUE || suggested == CW_KIND_BYTE_ORDER;

    if (field->kind == CW_SHAPE_REAL && field->bits > 64 && suggested != CW_KIND_RANGE &&
        suggested != CW_KIND_REJECTED &&
        (ours->long_double_digits != theirs->long_double_digits ||
         (order_differs && ours->long_double_digits == 64)))
        return CW_KIND_FLOAT_FORMAT;
    if (order_differs && reordered &&
        (field->placements[peer].bit_size > 0 || field->kind == CW_SHAPE_BITMAP ||
         (field->flavour == CW_FLAVOUR_BOOL && field->parent &&
          field->parent->kind == CW_SHAPE_ARRAY)))
        return CW_KIND_BIT_ORDER;
    /* All ones in a narrower unsigned type is a limit that does not carry over, not a sign. */
    if (suggested == CW_KIND_SIGNEDNESS && field->by_place && field->uneven && !field->is_signed)
        return CW_KIND_RANGE;
    if (suggested == CW_KIND_BYTE_ORDER && !order_differs && field->by_place)
        return CW_KIND_VALUE;
    return suggested;
}

static CwKind suggest(const CwEvidence *evidence, const Summary *summary, CwSplit split)
{
    const CwShape *shape = cw_evidence_site(evidence)->shape;
    const CwTraits *ours = cw_lab_traits(evidence->survey->lab, evidence->survey->pivot);
    const CwTraits *theirs = cw_lab_traits(evidence->survey->lab, evidence->peer);
    gboolean order_differs = ours->big_endian != theirs->big_endian && split != CW_SPLIT_WORD;
    guint all = summary->all &
                (split == CW_SPLIT_WORD && shape->bits <= 8 ? ~(guint)CW_RELATION_SWAPPED : ~0U);

    if (split == CW_SPLIT_CHAR && !shape->by_place && summary->has_good &&
        (summary->traits & TRAIT_HIGH_BIT || shape->flavour == CW_FLAVOUR_TEXT))
        return CW_KIND_SIGNEDNESS;

    if (summary->has_content && is_in_list(shape) && summary->shorter &&
        (is_lost(evidence) || shape->controls || shape->kind == CW_SHAPE_ARRAY))
        return CW_KIND_DROPPED;
    /* Bytes seem to move by chance, as when a number is printed from the wrong register. */
    if (!order_differs)
        all &= ~(guint)CW_RELATION_MOVED | (all & CW_RELATION_SWAPPED ? CW_RELATION_MOVED : 0U);
    if (shape->kind == CW_SHAPE_REAL)
        all &= CW_RELATION_SWAPPED | CW_RELATION_MOVED;
    /* A cut would also have lost a high half whose low half is positive. */
    if (all & CW_RELATION_SMEARED && !(all & CW_RELATION_SWAPPED))
        return CW_KIND_SIGNEDNESS;
    if (all != CW_RELATION_NONE)
        return cw_relation_kind((CwRelation)all);
    if (summary->clues & TRAIT_NEGATIVE && summary->has_content &&
        !(summary->any & CW_RELATION_MOVED))
        return CW_KIND_SIGNEDNESS;
    if (summary->clues & TRAIT_LARGE &&
        !(summary->traits & TRAIT_NEGATIVE && !summary->has_content) &&
        (shape->bits > 32 || shape->kind == CW_SHAPE_REAL ||
         ours->char_is_signed == theirs->char_is_signed))
        return CW_KIND_RANGE;
    if (summary->clues & TRAIT_HIGH_BIT && ours->char_is_signed != theirs->char_is_signed)
        return CW_KIND_SIGNEDNESS;
    if (order_differs && !shape->by_place &&
        (summary->any & CW_RELATION_MOVED ||
         (split == CW_SPLIT_ORDER && (summary->has_content || summary->clues & TRAIT_UNEVEN))))
        return CW_KIND_BYTE_ORDER;
    if (split == CW_SPLIT_WORD && summary->has_content && summary->has_good &&
        shape->kind == CW_SHAPE_INTEGER && !shape->by_place)
        return CW_KIND_RANGE;
    return summary->has_content ? CW_KIND_VALUE : CW_KIND_REJECTED;
}

CwSplit cw_classify_split(const CwLab *lab, guint pivot, CwPeerSet peers, CwPeerSet bad)
{
    const CwTraits *ours = cw_lab_traits(lab, pivot);
    CwPeerSet order = 0;
    CwPeerSet sign = 0;
    CwPeerSet word = 0;

    CW_EACH_PEER (peer, peers) {
        const CwTraits *theirs = cw_lab_traits(lab, peer);

        order |= theirs->big_endian != ours->big_endian ? cw_peer_bit(peer) : 0;
        sign |= theirs->char_is_signed != ours->char_is_signed ? cw_peer_bit(peer) : 0;
        word |= theirs->long_size != ours->long_size ? cw_peer_bit(peer) : 0;
    }
    if (bad == order || (bad == (order & ~word) && bad != sign))
        return CW_SPLIT_ORDER;
    if (bad == word)
        return bad == sign ? 0 : CW_SPLIT_WORD;
    return bad == sign && (bad & ~order) != 0 ? CW_SPLIT_CHAR : 0;
}

CwKind cw_classify(const CwEvidence *evidence, gboolean excused, CwSplit split)
{
    const CwSurvey *survey = evidence->survey;
    g_autoptr(GPtrArray) trials = g_ptr_array_new();

    /* What the pivot makes of the peer's bytes sees through text and varints. */
    for (guint i = 0; i < evidence->samples->len; i++) {
        const CwSample *sample = &g_array_index(evidence->samples, CwSample, i);

        if (sample->sign == CW_SIGN_BYTES &&
            (!cw_survey_walk(survey, evidence->peer) ||
             cw_survey_walk(survey, evidence->peer)->shifts->len == 0))
            g_ptr_array_add(trials, (gpointer)sample->trial);
    }
    cw_trials_cross(survey->lab, trials, cw_peer_bit(evidence->peer), cw_peer_bit(survey->pivot));

    Summary summary = summarise(evidence, excused);
    CwKind kind = excused ? CW_KIND_RANGE : suggest(evidence, &summary, split);
    return cw_classify_field(survey->lab, cw_evidence_site(evidence)->shape, survey->pivot,
                             evidence->peer, kind);
}
