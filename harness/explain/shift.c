#include "explain/shift.h"

#include "compare/difference.h"
#include "compare/relation.h"
#include "explain/classify.h"
#include "explain/misread.h"

/* The peers whose base has the same layout as the pivot's. */
static CwPeerSet like_pivot(const CwSurvey *survey)
{
    CwPeerSet peers = 0;

    CW_EACH_PEER (peer, survey->base->holders)
        if (cw_survey_walk(survey, peer) && cw_survey_walk(survey, peer)->shifts->len == 0)
            peers |= cw_peer_bit(peer);
    return peers;
}

/* A probe that shows the field's bytes and leaves every length alone; or else the base. */
static const CwTrial *telling_trial(const CwSurvey *survey, gint site)
{
    const GPtrArray *probes =
        site < 0 || !survey->base->generated ? NULL : cw_survey_site(survey, (guint)site)->probes;

    for (guint i = 0; probes && i < probes->len; i++) {
        const CwTrial *probe = probes->pdata[i];
        gboolean fits = TRUE;

        CW_EACH_PEER (peer, survey->base->holders) {
            GBytes *before = cw_trial_wire(survey->base, peer);
            GBytes *after = cw_trial_wire(probe, peer);

            fits &= !before || (after && g_bytes_get_size(after) == g_bytes_get_size(before));
        }
        if (fits)
            return probe;
    }
    return survey->base;
}

static void add_blame(const CwSurvey *survey, guint peer, const CwShift *shift, CwRemark remark,
                      GPtrArray *blames)
{
    CwBlame *blame = cw_blame_new_at(survey, shift->kind, CW_SIDE_ENCODE, shift->site,
                                     telling_trial(survey, shift->site), cw_peer_bit(peer));

    blame->remark = remark;
    cw_blame_place(blame, like_pivot(survey), shift->slots[CW_PIVOT]);
    cw_blame_place(blame, cw_peer_bit(peer), shift->slots[CW_OTHER]);
    cw_blames_add(blames, blame);
}

static void explain_shift(const CwSurvey *survey, guint peer, CwShift shift, GPtrArray *blames)
{
    if (shift.site < 0) {
        add_blame(survey, peer, &shift, CW_REMARK_NONE, blames);
        return;
    }

    const CwShape *shape = cw_survey_site(survey, (guint)shift.site)->shape;
    const CwFootprint *ours = &cw_survey_map(survey, survey->pivot)->footprints[shift.site];
    const CwFootprint *theirs = &cw_survey_map(survey, peer)->footprints[shift.site];
    const CwPiece *content = &ours->pieces[CW_PIECE_CONTENT];
    gboolean trails = shift.kind == CW_KIND_PADDING && content->found &&
                      shift.slots[CW_PIVOT].start >= content->extent.end;
    gboolean reversed = content->order * theirs->pieces[CW_PIECE_CONTENT].order < 0;

    /* The width of text or a varint follows its value, which its probes explain. */
    if (shift.kind == CW_KIND_SIZE && shape->kind != CW_SHAPE_BYTES && !shape->controls &&
        shape->kind != CW_SHAPE_ARRAY && shape->kind != CW_SHAPE_POINTER &&
        (ours->elastic || theirs->elastic))
        return;
    if (shift.kind == CW_KIND_SIZE)
        shift.kind = cw_classify_field(survey->lab, shape, survey->pivot, peer, CW_KIND_SIZE);
    add_blame(survey, peer, &shift, trails ? CW_REMARK_TRAILING : CW_REMARK_NONE, blames);
    if (shift.kind == CW_KIND_SIZE && reversed && !cw_site_is_by_value(survey, shape)) {
        shift.kind = CW_KIND_BYTE_ORDER;
        add_blame(survey, peer, &shift, CW_REMARK_NONE, blames);
    }
}

void cw_explain_shifts(const CwSurvey *survey, guint peer, GPtrArray *blames)
{
    const CwWalk *walk = cw_survey_walk(survey, peer);

    for (guint i = 0; walk && i < walk->shifts->len; i++)
        explain_shift(survey, peer, g_array_index(walk->shifts, CwShift, i), blames);
}

/* The stretch of a gap in which the two differ, and whether a zero faces a non-zero both ways. */
static gboolean compare_gap(const CwMap *const maps[CW_SIDES], const CwMatch *gap,
                            CwExtent *differing, gboolean *moved)
{
    gsize size = cw_extent_size(gap->slots[CW_PIVOT]);
    gboolean zero_on[CW_SIDES] = { FALSE, FALSE };

    *differing = (CwExtent){ size, 0 };
    for (gsize i = 0; size == cw_extent_size(gap->slots[CW_OTHER]) && i < size; i++) {
        gsize ours = gap->slots[CW_PIVOT].start + i;
        gsize theirs = gap->slots[CW_OTHER].start + i;

        if (maps[CW_PIVOT]->bytes[ours] == maps[CW_OTHER]->bytes[theirs] ||
            maps[CW_PIVOT]->marks[ours] || maps[CW_OTHER]->marks[theirs])
            continue;
        *differing = (CwExtent){ MIN(differing->start, i), i + 1 };
        zero_on[CW_PIVOT] |= maps[CW_PIVOT]->bytes[ours] == 0;
        zero_on[CW_OTHER] |= maps[CW_OTHER]->bytes[theirs] == 0;
    }
    *moved = zero_on[CW_PIVOT] && zero_on[CW_OTHER];
    return differing->end > 0;
}

/* The middle of a long list has no sites, but the pivot's decoder can tell which field differs. */
static gboolean blame_unprobed(const CwSurvey *survey, guint peer, const CwShift *shift,
                               GPtrArray *blames)
{
    const CwTrial *base = survey->base;
    guint pivot = survey->pivot;

    cw_trial_cross(survey->lab, survey->base);

    const CwValue *ours = cw_reading_value(base->readings[pivot], pivot);
    const CwValue *theirs = cw_reading_value(base->readings[peer], pivot);
    g_autoptr(GArray) differences =
        ours && theirs ? cw_differences(base->readings[pivot]->shape, ours, theirs, pivot) : NULL;
    for (guint i = 0;
         differences && cw_survey_walk(survey, peer)->shifts->len == 0 && i < differences->len;
         i++) {
        const CwDifference *difference = &g_array_index(differences, CwDifference, i);

        if (cw_survey_find(survey, &difference->path) >= 0 ||
            difference->left->length != difference->right->length)
            continue;

        CwBlame *blame =
            cw_blame_new(survey->lab, cw_misread_kind(survey->lab, differences, i, pivot, peer),
                         CW_SIDE_ENCODE, &difference->path, cw_peer_bit(peer));
        blame->trial = cw_trial_ref(base);
        if (differences->len == 1)
            cw_blame_place(blame, like_pivot(survey), shift->slots[CW_PIVOT]);
        cw_blames_add(blames, blame);
        return TRUE;
    }
    return FALSE;
}

void cw_explain_gaps(const CwSurvey *survey, guint peer, GPtrArray *blames)
{
    const CwWalk *walk = cw_survey_walk(survey, peer);
    const CwMap *const maps[CW_SIDES] = { cw_survey_map(survey, survey->pivot),
                                          cw_survey_map(survey, peer) };
    gboolean order_differs = cw_lab_traits(survey->lab, survey->pivot)->big_endian !=
                             cw_lab_traits(survey->lab, peer)->big_endian;

    for (guint i = 0; walk && i < walk->gaps->len; i++) {
        const CwMatch *gap = &g_array_index(walk->gaps, CwMatch, i);
        CwShift shift = { .site = -1 };
        CwExtent part;
        gboolean moved = FALSE;

        if (!compare_gap(maps, gap, &part, &moved))
            continue;
        for (guint side = 0; side < CW_SIDES; side++)
            shift.slots[side] = (CwExtent){ gap->slots[side].start + part.start,
                                            gap->slots[side].start + part.end };

        /* No probe changes an address's family, which comes just before its port. */
        gint next = cw_map_site_at(maps[CW_PIVOT], survey->sites->len, shift.slots[CW_PIVOT].end);
        if (next >= 0 && cw_survey_site(survey, (guint)next)->shape->kind == CW_SHAPE_ADDRESS &&
            cw_extent_size(part) <= 2)
            shift.site = next;

        CwRelation relation =
            cw_relate_bytes(maps[0]->bytes + shift.slots[0].start,
                            maps[1]->bytes + shift.slots[1].start, cw_extent_size(part));
        shift.kind = order_differs && (moved || relation & CW_RELATION_SWAPPED) ? CW_KIND_BYTE_ORDER
                                                                                : CW_KIND_VALUE;
        /* A total differs with any fault that it counts or sums. */
        if ((shift.kind == CW_KIND_BYTE_ORDER || !cw_peer_in(cw_blames_peers(blames), peer)) &&
            !blame_unprobed(survey, peer, &shift, blames))
            add_blame(survey, peer, &shift, CW_REMARK_NONE, blames);
    }
}
