#include "explain/misread.h"

#include "compare/difference.h"
#include "compare/relation.h"
#include "explain/classify.h"
#include "explain/repair.h"
#include "peer/death.h"

typedef struct {
    CwLab *lab;
    const CwReading *reading;
    guint pivot, peer;
    GArray *chart;
    GPtrArray *blames;
} Inquest;

CwKind cw_death_kind(const CwAnswer *answer)
{
    return cw_death_read(answer->payload).manner == CW_DIED_HANG ? CW_KIND_HANG : CW_KIND_CRASH;
}

static CwRelation relation_of(const CwDifference *difference)
{
    return cw_relate_values(difference->shape, difference->left, difference->right);
}

CwKind cw_misread_kind(const CwLab *lab, const GArray *differences, guint place, guint pivot,
                       guint peer)
{
    const CwShape *shape = g_array_index(differences, CwDifference, place).shape;
    guint relations = CW_RELATION_ANY;

    /* The elements of one list have one cause. */
    for (guint i = 0; i < differences->len; i++)
        if (g_array_index(differences, CwDifference, i).shape == shape)
            relations &= relation_of(&g_array_index(differences, CwDifference, i));
    if (cw_lab_traits(lab, pivot)->big_endian == cw_lab_traits(lab, peer)->big_endian &&
        pivot != peer && !(relations & CW_RELATION_SWAPPED))
        relations &= ~(guint)CW_RELATION_MOVED;
    return cw_classify_field(lab, shape, pivot, peer, cw_relation_kind((CwRelation)relations));
}

gboolean cw_misread_is_echo(const GArray *differences, guint place)
{
    const CwDifference *difference = &g_array_index(differences, CwDifference, place);

    for (guint i = 0; i < differences->len; i++) {
        const CwDifference *other = &g_array_index(differences, CwDifference, i);
        gboolean is_control = other->shape->control == difference->shape;
        const CwDifference *control = is_control ? difference : other;

        if (!is_control && difference->shape->control != other->shape)
            continue;

        /* A count that is merely smaller says no more than that its list is. */
        gboolean control_tells =
            control->shape->controls->kind == CW_SHAPE_UNION ||
            relation_of(control) & (CW_RELATION_SWAPPED | CW_RELATION_EXTENDED);
        return is_control != control_tells;
    }
    return FALSE;
}

static CwBlame *add_blame(const Inquest *inquest, CwKind kind, const CwPath *path,
                          const CwExtent extents[CW_SIDES])
{
    CwBlame *blame =
        cw_blame_new(inquest->lab, kind, CW_SIDE_DECODE, path, cw_peer_bit(inquest->peer));
    const CwPlot *plot = path ? cw_chart_find(inquest->chart, path) : NULL;

    blame->pivot = inquest->pivot;
    blame->reading = cw_reading_ref(inquest->reading);
    if (extents || plot)
        cw_blame_place(
            blame, inquest->lab->peers,
            extents ? extents[CW_PIVOT]
                    : cw_chart_complete(inquest->lab, inquest->reading, inquest->pivot, plot));
    /* The wire has room for more than this peer's member, so no sign was extended: bits were lost.
     */
    if ((kind == CW_KIND_SIGNEDNESS || kind == CW_KIND_RANGE) && plot && blame->field->uneven &&
        cw_extent_size(blame->extents[inquest->peer]) >
            blame->field->placements[inquest->peer].size &&
        cw_shape_bits_on(blame->field, inquest->peer) <
            cw_shape_bits_on(blame->field, inquest->pivot)) {
        blame->kind = CW_KIND_RANGE;
        blame->remark = CW_REMARK_CANNOT_HOLD;
    }
    if (extents)
        cw_blame_place(blame, cw_peer_bit(inquest->peer), extents[CW_OTHER]);
    return cw_blames_add(inquest->blames, blame);
}

/* Whether the differences are each a fault of their own, and not the wake of a shift. */
static gboolean are_independent(const Inquest *inquest, const GArray *differences,
                                const CwReading *reading)
{
    guint unexplained = 0;
    guint fields = 0;
    const CwShape *last = NULL;

    for (guint i = 0; i < differences->len; i++) {
        const CwShape *shape = g_array_index(differences, CwDifference, i).shape;
        CwKind kind = cw_misread_kind(inquest->lab, differences, i, inquest->pivot, inquest->peer);

        if (shape == last || cw_misread_is_echo(differences, i))
            continue;
        last = shape;
        fields++;
        unexplained +=
            kind == CW_KIND_VALUE || kind == CW_KIND_DROPPED || kind == CW_KIND_RANGE ? 1 : 0;
    }
    return cw_reading_unread(reading, inquest->peer) ==
               cw_reading_unread(inquest->reading, inquest->pivot) &&
           (fields <= 1 || unexplained == 0);
}

static gsize wire_place(const Inquest *inquest, const CwDifference *difference)
{
    const CwPlot *plot = cw_chart_find(inquest->chart, &difference->path);

    return plot ? plot->extent.start : G_MAXSIZE;
}

static gboolean was_repaired(const GArray *repairs, const CwShape *shape)
{
    for (guint i = 0; i < repairs->len; i++)
        if (g_array_index(repairs, CwRepair, i).plot &&
            g_array_index(repairs, CwRepair, i).plot->shape == shape)
            return TRUE;
    return FALSE;
}

/*
 * Blames what is still misread. Fields that are read rightly after a misread one show that nothing
 * has moved; without any, only the first is blamed.
 */
static void blame_differences(const Inquest *inquest, const CwReading *reading,
                              const GArray *repairs)
{
    g_autoptr(GArray) differences =
        cw_differences(reading->shape, cw_reading_value(inquest->reading, inquest->pivot),
                       cw_reading_value(reading, inquest->peer), inquest->peer);
    const CwDifference *all = &g_array_index(differences, CwDifference, 0);
    gboolean stops_apart = cw_reading_unread(reading, inquest->peer) !=
                           cw_reading_unread(inquest->reading, inquest->pivot);
    gboolean independent =
        are_independent(inquest, differences, reading) || (!stops_apart && differences->len <= 2);
    gint first = -1;

    for (guint i = 0; i < differences->len; i++) {
        CwKind kind = cw_misread_kind(inquest->lab, differences, i, inquest->pivot, inquest->peer);

        if (cw_misread_is_echo(differences, i) || was_repaired(repairs, all[i].shape))
            continue;
        if (independent || (!stops_apart && (relation_of(&all[i]) & CW_RELATION_SWAPPED)))
            add_blame(inquest, kind, &all[i].path, NULL);
        else if (first < 0 || wire_place(inquest, &all[i]) < wire_place(inquest, &all[first]))
            first = (gint)i;
    }
    /* What repairs leave unexplained may be their own doing. */
    if (first >= 0 && repairs->len == 0)
        add_blame(
            inquest,
            cw_misread_kind(inquest->lab, differences, (guint)first, inquest->pivot, inquest->peer),
            &all[first].path, NULL);
    else if (differences->len == 0 && repairs->len == 0)
        add_blame(inquest, CW_KIND_SIZE, NULL, NULL)->remark = CW_REMARK_UNREAD;
}

static gboolean blame_death(const Inquest *inquest)
{
    const CwAnswer *answer = &inquest->reading->answers[inquest->peer];
    CwDeath death = cw_death_read(answer->payload);
    const CwPlot *plot = NULL;

    /* The first bytes of a small number are zeros, which a sketch leaves out. */
    for (gsize i = 0; death.site == CW_SITE_WIRE && !plot && i < sizeof(guint64); i++)
        plot = cw_chart_at(inquest->chart, death.detail + i);

    if (plot)
        add_blame(inquest, CW_KIND_CRASH, &plot->path, NULL);
    return plot != NULL;
}

static gboolean is_reordered(const CwDifference *difference)
{
    return (relation_of(difference) & (CW_RELATION_SWAPPED | CW_RELATION_EXTENDED)) != 0;
}

/* Edits move every later field, which cures a misaligned load and explains nothing. */
static gboolean is_beyond_repair(const CwAnswer *answer)
{
    return answer->outcome == CW_DIED &&
           (cw_death_kind(answer) == CW_KIND_HANG || cw_death_is_misaligned(answer->payload));
}

static gboolean needs_repair(const Inquest *inquest)
{
    const CwReading *reading = inquest->reading;
    const CwValue *value = cw_reading_value(reading, inquest->peer);

    if (is_beyond_repair(&reading->answers[inquest->peer]))
        return FALSE;
    if (!value ||
        cw_reading_unread(reading, inquest->peer) != cw_reading_unread(reading, inquest->pivot))
        return TRUE;

    g_autoptr(GArray) differences = cw_differences(
        reading->shape, cw_reading_value(reading, inquest->pivot), value, inquest->peer);
    for (guint i = 0; i < differences->len; i++)
        if (g_array_index(differences, CwDifference, i).shape->placements[inquest->peer].bit_size ==
                0 &&
            !is_reordered(&g_array_index(differences, CwDifference, i)) &&
            !(relation_of(&g_array_index(differences, CwDifference, i)) & CW_RELATION_CUT &&
              differences->len == 1))
            return TRUE;
    return FALSE;
}

/* Blames the repairs that help `reading`, which has the inquest's bytes, and returns the result. */
static CwReading *blame_repairs(const Inquest *inquest, const CwReading *reading, GArray *repairs)
{
    CwReading *repaired =
        cw_repair(inquest->lab, reading, inquest->chart, inquest->pivot, inquest->peer, repairs);

    for (guint i = 0; i < repairs->len; i++) {
        const CwRepair *repair = &g_array_index(repairs, CwRepair, i);
        gboolean died =
            repair->kind == CW_KIND_REJECTED && reading->answers[inquest->peer].outcome == CW_DIED;

        add_blame(inquest, died ? CW_KIND_CRASH : repair->kind,
                  repair->plot ? &repair->plot->path : NULL, repair->extents);
    }
    return repaired;
}

/* Whether a peer with a narrower long has read one half of a 64-bit number, and no more. */
static gboolean is_half_read(const Inquest *inquest, const CwDifference *difference)
{
    guint64 whole = difference->left->bits;

    return difference->right->kind == CW_VALUE_INTEGER && difference->right->bits != 0 &&
           difference->right->bits == whole >> 32 &&
           cw_lab_traits(inquest->lab, inquest->peer)->long_size <
               cw_lab_traits(inquest->lab, inquest->pivot)->long_size;
}

/* A checksum refuses every edit, but only after the decoder has read the fields. */
static gboolean salvage(Inquest inquest)
{
    CwLab *lab = inquest.lab;
    gboolean aside = lab->aside;
    g_autoptr(CwReading) partial = cw_reading_new(lab, inquest.reading->wire);
    g_autoptr(GArray) repairs = g_array_new(FALSE, FALSE, sizeof(CwRepair));
    gboolean blamed = FALSE;

    lab->aside = lab->salvage = TRUE;
    cw_reading_run(lab, partial, cw_peer_bit(inquest.pivot) | cw_peer_bit(inquest.peer));
    if (cw_reading_value(partial, inquest.pivot) && cw_reading_value(partial, inquest.peer)) {
        g_autoptr(GArray) chart = cw_chart_new(lab, partial, inquest.pivot);

        inquest.chart = chart;

        g_autoptr(CwReading) repaired = blame_repairs(&inquest, partial, repairs);
        g_autoptr(GArray) left =
            cw_differences(partial->shape, cw_reading_value(partial, inquest.pivot),
                           cw_reading_value(repaired, inquest.peer), inquest.peer);

        blamed = repairs->len > 0;
        for (guint i = 0; i < left->len; i++) {
            const CwDifference *difference = &g_array_index(left, CwDifference, i);

            if (!blamed && is_half_read(&inquest, difference))
                blamed = add_blame(&inquest, CW_KIND_SIZE, &difference->path, NULL) != NULL;
            else if (is_reordered(difference) && !was_repaired(repairs, difference->shape))
                blamed |=
                    add_blame(&inquest, cw_misread_kind(lab, left, i, inquest.pivot, inquest.peer),
                              &difference->path, NULL) != NULL;
        }
    }
    lab->aside = aside;
    lab->salvage = FALSE;
    return blamed;
}

static gboolean explain(const Inquest *inquest)
{
    const CwAnswer *answer = &inquest->reading->answers[inquest->peer];
    g_autoptr(GArray) repairs = g_array_new(FALSE, FALSE, sizeof(CwRepair));

    if (is_beyond_repair(answer))
        return blame_death(inquest);

    g_autoptr(CwReading) repaired = needs_repair(inquest)
                                        ? blame_repairs(inquest, inquest->reading, repairs)
                                        : cw_reading_ref(inquest->reading);
    if (!cw_reading_value(repaired, inquest->peer))
        return answer->outcome == CW_REFUSED && salvage(*inquest);

    g_autoptr(GArray) differences =
        cw_differences(repaired->shape, cw_reading_value(inquest->reading, inquest->pivot),
                       cw_reading_value(repaired, inquest->peer), inquest->peer);
    if (repairs->len > 0 || are_independent(inquest, differences, repaired) || !salvage(*inquest))
        blame_differences(inquest, repaired, repairs);
    return TRUE;
}

gboolean cw_explain_reading(CwLab *lab, const CwReading *reading, guint pivot, guint peer,
                            GPtrArray *blames)
{
    Inquest inquest = { lab, reading, pivot, peer, NULL, blames };

    if (!cw_reading_value(reading, pivot))
        return FALSE;

    g_autoptr(GArray) chart =
        (needs_repair(&inquest) ? cw_chart_new : cw_chart_sketch)(lab, reading, pivot);
    inquest.chart = chart;
    return explain(&inquest);
}
