#include "explain/truth.h"

#include "compare/difference.h"
#include "compare/relation.h"
#include "explain/classify.h"
#include "explain/misread.h"

/* The two encodings, lined up around one gap. */
typedef struct {
    const guint8 *ours, *truth, *marks;
    gsize our_length, true_length;
    gsize gap, resumes; /* our bytes between these have no counterpart */
} Lineup;

static Lineup line_up(const CwTrial *trial, guint peer, GBytes *truth)
{
    Lineup lineup = { .marks = trial->marks[peer] };

    lineup.ours = g_bytes_get_data(cw_trial_wire(trial, peer), &lineup.our_length);
    lineup.truth = g_bytes_get_data(truth, &lineup.true_length);
    lineup.gap = cw_gap_between(lineup.ours, lineup.our_length, lineup.truth, lineup.true_length);
    lineup.resumes = lineup.gap + lineup.our_length - MIN(lineup.our_length, lineup.true_length);
    return lineup;
}

static gsize true_offset(const Lineup *lineup, gsize at)
{
    return at < lineup->resumes ? MIN(at, lineup->gap)
                                : at + lineup->true_length - lineup->our_length;
}

static gboolean is_untrue(const Lineup *lineup, gsize at)
{
    return (at < lineup->gap || at >= lineup->resumes) && !(lineup->marks && lineup->marks[at]) &&
           lineup->ours[at] != lineup->truth[true_offset(lineup, at)];
}

gsize cw_truth_distance(const CwTrial *trial, guint peer, GBytes *truth)
{
    Lineup lineup = line_up(trial, peer, truth);
    gsize distance =
        MAX(lineup.our_length, lineup.true_length) - MIN(lineup.our_length, lineup.true_length);

    for (gsize at = 0; at < lineup.our_length; at++)
        distance += is_untrue(&lineup, at) ? 1 : 0;
    return distance;
}

static void add_blame(const CwSurvey *survey, gint site, CwKind kind, GBytes *truth,
                      CwExtent true_extent, CwPeerSet peers, GPtrArray *blames)
{
    CwBlame *blame = cw_blame_new_at(survey, kind, CW_SIDE_ENCODE, site, survey->base, peers);

    blame->absolute = TRUE;
    blame->truth = g_bytes_ref(truth);
    blame->truth_extent = true_extent;
    cw_blames_add(blames, blame);
}

/* The site that is longer or shorter than in the vector: the one at the gap, or that ends there. */
static gint resized_site(const CwSurvey *survey, const CwMap *map, const Lineup *lineup)
{
    guint count = survey->sites->len;
    gint site =
        lineup->resumes > lineup->gap ? cw_map_site_at(map, count, lineup->resumes - 1) : -1;
    gint before = cw_map_site_before(map, count, lineup->gap);
    gint after = cw_map_site_at(map, count, lineup->gap);

    if (site >= 0)
        return site;
    /* Bytes are missing at a number's high end. */
    if (after >= 0 && (before < 0 || cw_map_piece(map, (guint)after)->extent.start < lineup->gap ||
                       (map->order == CW_LOW_BYTE_LAST && lineup->truth[lineup->gap] == 0)))
        return after;
    return before;
}

/* A list that does not reach the wire in full: some site of it changes nothing. */
static gint dropped_site(const CwSurvey *survey, const CwMap *map)
{
    for (guint site = 0; site < survey->sites->len; site++) {
        const CwShape *above = cw_survey_site(survey, site)->shape;

        while (above && above->kind != CW_SHAPE_ARRAY)
            above = above->parent;
        if (above && map->footprints[site].accepted && !map->footprints[site].reacts)
            return (gint)site;
    }
    return -1;
}

void cw_explain_untrue_bytes(CwLab *lab, CwTrial *trial, GBytes *truth, CwPeerSet peers,
                             GPtrArray *blames)
{
    g_autoptr(CwSurvey) survey = cw_survey_new(lab, trial, NULL);
    const CwMap *map = cw_survey_map(survey, survey->pivot);
    Lineup lineup = line_up(trial, survey->pivot, truth);
    gboolean resized = lineup.our_length != lineup.true_length;
    gint dropped = lineup.our_length < lineup.true_length ? dropped_site(survey, map) : -1;
    gint at_gap = dropped >= 0 ? dropped : resized_site(survey, map, &lineup);
    CwExtent extent = { 0, 0 };
    CwExtent stray = { lineup.our_length, 0 };
    gboolean blamed = resized;

    if (resized) {
        if (at_gap < 0 || !cw_survey_locate(survey, (guint)at_gap, trial, survey->pivot, &extent))
            extent = (CwExtent){ lineup.gap, lineup.resumes };
        extent.end = MAX(extent.end + lineup.true_length, extent.start + lineup.our_length) -
                     lineup.our_length;
        add_blame(survey, at_gap, dropped >= 0 ? CW_KIND_DROPPED : CW_KIND_SIZE, truth, extent,
                  peers, blames);
    }
    for (gsize at = 0; at < lineup.our_length; at++) {
        gint site = is_untrue(&lineup, at) ? cw_map_site_at(map, survey->sites->len, at) : -1;

        if (is_untrue(&lineup, at) && site < 0)
            stray = (CwExtent){ MIN(stray.start, at), at + 1 };
        /* Lengths and counts differ with whatever is missing. */
        if (site < 0 ||
            (resized &&
             (site == at_gap || !map->footprints[site].pieces[CW_PIECE_CONTENT].found)) ||
            !cw_survey_locate(survey, (guint)site, trial, survey->pivot, &extent))
            continue;

        CwExtent true_extent = { true_offset(&lineup, extent.start),
                                 true_offset(&lineup, extent.start) + cw_extent_size(extent) };
        const CwShape *shape = cw_survey_site(survey, (guint)site)->shape;
        CwKind kind = true_extent.end > lineup.true_length
                          ? CW_KIND_VALUE
                          : cw_relation_kind(cw_relate_bytes(lineup.ours + extent.start,
                                                             lineup.truth + true_extent.start,
                                                             cw_extent_size(extent)));
        if (shape->kind == CW_SHAPE_REAL && shape->bits > 64)
            kind = CW_KIND_FLOAT_FORMAT;
        add_blame(survey, site, kind, truth, true_extent, peers, blames);
        blamed = TRUE;
        at = MAX(at + 1, extent.end) - 1;
    }
    if (!blamed)
        add_blame(
            survey, -1,
            cw_relation_kind(cw_relate_bytes(lineup.ours + stray.start, lineup.truth + stray.start,
                                             cw_extent_size(stray)) &
                             CW_RELATION_SWAPPED),
            truth, stray, peers, blames);
}

void cw_explain_untrue_value(CwLab *lab, CwReading *reading, const CwValue *expected,
                             GPtrArray *blames)
{
    g_autoptr(GArray) differences =
        cw_differences(reading->shape, expected, cw_reading_value(reading, lab->pivot), lab->pivot);
    /* A decoder that stops at another place has misread all that follows its first mistake. */
    guint count = cw_reading_unread(reading, lab->pivot) > 0 ? 1 : G_MAXUINT;

    for (guint i = 0; i < differences->len && count > 0; i++) {
        const CwDifference *difference = &g_array_index(differences, CwDifference, i);
        CwKind kind = cw_misread_kind(lab, differences, i, lab->pivot, lab->pivot);
        CwPeerSet peers = 0;

        if (cw_misread_is_echo(differences, i))
            continue;
        CW_EACH_PEER (peer, reading->asked) {
            const CwValue *value = cw_reading_value(reading, peer);
            const CwValue *part = value ? cw_value_at(value, &difference->path) : NULL;

            if (part && !cw_values_agree(difference->shape, difference->left, part, peer))
                peers |= cw_peer_bit(peer);
        }
        if (difference->shape->kind == CW_SHAPE_REAL && difference->shape->bits > 64)
            kind = CW_KIND_FLOAT_FORMAT;

        CwBlame *blame = cw_blame_new(lab, kind, CW_SIDE_DECODE, &difference->path, peers);
        blame->absolute = TRUE;
        blame->reading = cw_reading_ref(reading);
        blame->expected = cw_value_ref(expected);
        cw_blames_add(blames, blame);
        count--;
    }
}
