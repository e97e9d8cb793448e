#include "explain/walk.h"

#include "explain/slot.h"

enum { MOST_ALIGNMENT = 16 };

/* One slotting of one clump, and the cheapest way to it. */
typedef struct {
    CwSlotting slotting;
    guint total;
    guint previous;
    gboolean shifted; /* something on the way has changed the running offset */
} Step;

typedef struct {
    const CwPairing *pairing;
    GArray *pieces;   /* of CwClump, each of one piece, in the pivot's order */
    GArray *clumps;   /* of CwClump, between an empty one at each end */
    GPtrArray *steps; /* for each clump, an array of Step */
    CwWalk *walk;
} Walker;

static const CwSite *site_at(const Walker *walker, guint site)
{
    return walker->pairing->sites->pdata[site];
}

static const CwClump *clump_at(const Walker *walker, guint place)
{
    return &g_array_index(walker->clumps, CwClump, place);
}

static gint by_start(gconstpointer left, gconstpointer right)
{
    gsize first = ((const CwClump *)left)->extents[CW_PIVOT].start;
    gsize second = ((const CwClump *)right)->extents[CW_PIVOT].start;

    return (first > second) - (first < second);
}

static void find_clumps(Walker *walker)
{
    const CwMap *const *maps = walker->pairing->maps;
    CwClump end = { .extents = { { maps[0]->length, maps[0]->length },
                                 { maps[1]->length, maps[1]->length } } };

    for (guint site = 0; site < walker->pairing->sites->len; site++) {
        for (guint role = 0; role < CW_PIECE_ROLES; role++) {
            const CwPiece *ours = &maps[CW_PIVOT]->footprints[site].pieces[role];
            const CwPiece *theirs = &maps[CW_OTHER]->footprints[site].pieces[role];

            if (ours->found && theirs->found)
                g_array_append_val(
                    walker->pieces,
                    ((CwClump){ site, role, 0, 1, { ours->extent, theirs->extent } }));
        }
    }
    g_array_sort(walker->pieces, by_start);
    g_array_set_size(walker->clumps, 1);
    for (guint i = 0; i < walker->pieces->len; i++) {
        CwClump clump = g_array_index(walker->pieces, CwClump, i);
        const CwClump *last = clump_at(walker, walker->clumps->len - 1);

        for (clump.first = i; last->extents[CW_PIVOT].end > clump.extents[CW_PIVOT].start ||
                              last->extents[CW_OTHER].end > clump.extents[CW_OTHER].start;
             last--) {
            for (guint side = 0; side < CW_SIDES; side++)
                clump.extents[side] =
                    (CwExtent){ MIN(clump.extents[side].start, last->extents[side].start),
                                MAX(clump.extents[side].end, last->extents[side].end) };
            clump.site = last->site;
            clump.first = last->first;
            clump.count += last->count;
            g_array_set_size(walker->clumps, walker->clumps->len - 1);
        }
        g_array_append_val(walker->clumps, clump);
    }
    g_array_append_val(walker->clumps, end);
}

static gssize end_in_parent(const CwShape *shape, guint peer)
{
    const CwPlacement *placement = &shape->placements[peer];

    return (gssize)(placement->offset + (placement->bit_size
                                             ? (placement->bit_offset + placement->bit_size + 7) / 8
                                             : placement->size));
}

/* The hole before a field in a peer's own struct, or after it with `tail`. */
static gssize hole_beside(const CwShape *shape, guint peer, gboolean tail)
{
    gssize hole = 0;

    for (; shape->parent && shape->parent->storage == CW_INLINE &&
           shape->parent->kind != CW_SHAPE_POINTER;
         shape = shape->parent) {
        const CwShape *parent = shape->parent;

        if (parent->kind != CW_SHAPE_STRUCT)
            continue;
        if (!tail && shape->place > 0)
            return (gssize)shape->placements[peer].offset -
                   end_in_parent(cw_shape_item(parent, shape->place - 1), peer);
        if (tail && !shape->last)
            break;
        hole += tail ? (gssize)parent->placements[peer].size - end_in_parent(shape, peer) : 0;
    }
    return hole;
}

static gssize hole_of(const Walker *walker, const CwClump *clump, guint side, gboolean tail)
{
    return clump->count > 0 ? hole_beside(site_at(walker, clump->site)->shape,
                                          walker->pairing->peers[side], tail)
                            : 0;
}

/* Whether the gaps are just the holes that the message's own struct has there, as if copied whole.
 */
static gboolean is_structs_hole(const Walker *walker, guint place, const CwExtent gaps[CW_SIDES],
                                const CwSlotting *to)
{
    const CwClump *after = clump_at(walker, place);
    const CwShape *shape = after->count > 0 ? site_at(walker, after->site)->shape : NULL;

    for (guint side = 0; side < CW_SIDES; side++) {
        if (hole_of(walker, after - 1, side, TRUE) + hole_of(walker, after, side, FALSE) !=
            (gssize)cw_extent_size(gaps[side]))
            return FALSE;
        if (shape &&
            (shape->storage != CW_INLINE || (after->role == CW_PIECE_LENGTH && !shape->controls) ||
             (shape->kind == CW_SHAPE_INTEGER && after->count == 1 &&
              cw_extent_size(to->slots[side]) !=
                  shape->placements[walker->pairing->peers[side]].size)))
            return FALSE;
    }
    return TRUE;
}

static gboolean lies_in(const CwPiece *piece, CwExtent gap)
{
    return piece && piece->extent.start >= gap.start && piece->extent.end <= gap.end;
}

static gsize room_before(const Walker *walker, guint place, guint side)
{
    return clump_at(walker, place)->extents[side].start -
           clump_at(walker, place - 1)->extents[side].end;
}

/* A site in the gap that only one peer writes; or one that is wider by `change` and never varies.
 */
static gint stray_site(const Walker *walker, guint place, const CwExtent gaps[CW_SIDES],
                       gssize change)
{
    const CwPairing *pairing = walker->pairing;
    guint from = place > 1 ? clump_at(walker, place - 1)->site : 0;
    guint to =
        clump_at(walker, place)->count > 0 ? clump_at(walker, place)->site : pairing->sites->len;

    for (guint site = MIN(from, to); site < MAX(from, to); site++) {
        const CwPlacement *placements = site_at(walker, site)->shape->placements;
        const CwFootprint *ours = &pairing->maps[CW_PIVOT]->footprints[site];
        const CwFootprint *theirs = &pairing->maps[CW_OTHER]->footprints[site];
        guint writer = ours->reacts ? CW_PIVOT : CW_OTHER;

        if (ours->reacts != theirs->reacts &&
            room_before(walker, place, writer) > room_before(walker, place, !writer) &&
            ours->accepted && theirs->accepted &&
            lies_in(cw_map_piece(pairing->maps[writer], site), gaps[writer]))
            return (gint)site;
        if ((!ours->accepted || !theirs->accepted) &&
            site_at(walker, site)->shape->kind == CW_SHAPE_INTEGER &&
            !walker->walk->matches[site][CW_PIECE_CONTENT].found &&
            (gssize)(placements[pairing->peers[CW_OTHER]].size -
                     placements[pairing->peers[CW_PIVOT]].size) == change)
            return (gint)site;
    }
    return -1;
}

static gboolean is_blank(const CwMap *map, CwExtent gap)
{
    for (gsize at = gap.start; at < gap.end; at++)
        if (!(map->marks[at] & CW_MAP_MASKED) && (map->bytes[at] != 0 || map->marks[at]))
            return FALSE;
    return TRUE;
}

/* Whether the same alignment on both peers closes an offset that an earlier shift opened. */
static gboolean realigns(gssize before, gssize after, gssize change)
{
    for (gssize alignment = 2; alignment <= MOST_ALIGNMENT; alignment *= 2)
        if (before % alignment != 0 && after % alignment == 0 && ABS(change) < alignment)
            return TRUE;
    return FALSE;
}

typedef struct {
    guint cost;
    gboolean reported;
    CwShift shift;
    gboolean realigned;
} GapVerdict;

/* Why the bytes between two slots are more or fewer on one peer. */
static GapVerdict judge_gap(const Walker *walker, guint place, const Step *from,
                            const CwSlotting *to)
{
    const CwPairing *pairing = walker->pairing;
    const CwClump *before = clump_at(walker, place - 1);
    const CwClump *after = clump_at(walker, place);
    const CwExtent *left = from->slotting.slots;
    CwExtent gaps[CW_SIDES] = { { left[0].end, to->slots[0].start },
                                { left[1].end, to->slots[1].start } };
    gssize change = (gssize)cw_extent_size(gaps[CW_OTHER]) - (gssize)cw_extent_size(gaps[CW_PIVOT]);
    gssize offset = (gssize)left[CW_OTHER].end - (gssize)left[CW_PIVOT].end;
    guint wide = change > 0 ? CW_OTHER : CW_PIVOT;
    gboolean at_end = after->count == 0;
    gboolean resized = cw_extent_size(to->slots[0]) != cw_extent_size(to->slots[1]);
    GapVerdict moved = { CW_COST_ODD_GAP,
                         !resized,
                         { (gint)after->site, CW_KIND_PADDING, { to->slots[0], to->slots[1] } },
                         FALSE };
    GapVerdict trailing = { CW_COST_KNOWN_HOLE,
                            TRUE,
                            { (gint)before->site, CW_KIND_PADDING, { gaps[0], gaps[1] } },
                            FALSE };

    if (change == 0)
        return (GapVerdict){ 0 };
    if (!at_end && site_at(walker, after->site)->after_skip)
        return (GapVerdict){ .cost = CW_COST_CONSEQUENCE };

    gint stray = stray_site(walker, place, gaps, change);
    if (stray >= 0)
        return (GapVerdict){
            CW_COST_CONSEQUENCE, TRUE, { stray, CW_KIND_SIZE, { gaps[0], gaps[1] } }, FALSE
        };

    gboolean blank =
        is_blank(pairing->maps[wide], gaps[wide]) ||
        is_blank(pairing->maps[wide],
                 (CwExtent){ gaps[wide].start, gaps[wide].start + (gsize)ABS(change) });
    gboolean pads = before->count > 0 && pairing->maps[wide]->footprints[before->site].pads;
    gboolean aligns_apart =
        pairing->traits[0]->int64_alignment != pairing->traits[1]->int64_alignment;
    gboolean within_site = !at_end && before->count > 0 && before->site == after->site;
    gboolean known = blank && !within_site && is_structs_hole(walker, place, gaps, to);
    gboolean may_realign = !aligns_apart || at_end || !pairing->witness ||
                           pairing->witness->matches[after->site][after->role].realigned;

    if (blank && from->shifted && !within_site &&
        ((may_realign && realigns(offset, offset + change, change)) || (at_end && known)))
        return (GapVerdict){ .cost = at_end || pads ||
                                             cw_extent_size(to->slots[wide]) > (gsize)ABS(change)
                                         ? CW_COST_CONSEQUENCE
                                         : CW_COST_NARROW_REALIGNED,
                             .realigned = TRUE };
    if (known) {
        moved.cost = CW_COST_KNOWN_HOLE;
        return hole_of(walker, before, CW_PIVOT, TRUE) != hole_of(walker, before, CW_OTHER, TRUE)
                   ? trailing
                   : moved;
    }
    if (!blank || walker->pieces->len == 0)
        return (
            GapVerdict){ CW_COST_ODD_GAP, TRUE, { -1, CW_KIND_SIZE, { gaps[0], gaps[1] } }, FALSE };
    /* Zeros between a length and what it measures are the length's own. */
    if (within_site && !pads)
        return (GapVerdict){ CW_COST_ODD_GAP,
                             TRUE,
                             { (gint)after->site,
                               CW_KIND_SIZE,
                               { { left[0].start, gaps[0].end }, { left[1].start, gaps[1].end } } },
                             FALSE };
    if (pads || ((aligns_apart || resized) &&
                 (gsize)ABS(change) < (at_end ? sizeof(guint64) : cw_extent_size(to->slots[wide]))))
        moved.cost = CW_COST_HOLE;
    trailing.cost = moved.cost;
    return at_end ? trailing : moved;
}

static void add_steps(Walker *walker, guint place)
{
    const CwClump *clump = clump_at(walker, place);
    GArray *steps = g_array_new(FALSE, TRUE, sizeof(Step));
    g_autoptr(GArray) slottings = NULL;

    g_ptr_array_add(walker->steps, steps);
    if (clump->count == 0) {
        slottings = g_array_new(FALSE, FALSE, sizeof(CwSlotting));
        g_array_append_val(slottings,
                           ((CwSlotting){ { clump->extents[0], clump->extents[1] }, 0, FALSE }));
    } else {
        const CwExtent room[CW_SIDES] = { { clump[-1].extents[0].end, clump[1].extents[0].start },
                                          { clump[-1].extents[1].end, clump[1].extents[1].start } };

        slottings = cw_slottings_new(walker->pairing, clump, room);
    }
    for (guint i = 0; i < slottings->len; i++) {
        const GArray *earlier = place > 0 ? walker->steps->pdata[place - 1] : NULL;
        Step step = { g_array_index(slottings, CwSlotting, i), earlier ? G_MAXUINT : 0, 0, FALSE };
        const CwExtent *slots = step.slotting.slots;

        for (guint j = 0; earlier && j < earlier->len; j++) {
            const Step *from = &g_array_index(earlier, Step, j);

            if (from->slotting.slots[0].end > slots[0].start ||
                from->slotting.slots[1].end > slots[1].start)
                continue;

            guint total = from->total + step.slotting.cost +
                          judge_gap(walker, place, from, &step.slotting).cost;
            if (total < step.total)
                step = (Step){ step.slotting, total, j,
                               from->shifted || slots[0].end != slots[1].end };
        }
        if (step.total != G_MAXUINT)
            g_array_append_val(steps, step);
    }
}

static void take_step(Walker *walker, guint place, const Step *step, const Step *from)
{
    const CwClump *clump = clump_at(walker, place);
    const CwExtent *slots = step->slotting.slots;
    const CwExtent *own = step->slotting.stretched ? clump->extents : slots;
    GapVerdict verdict = judge_gap(walker, place, from, &step->slotting);
    CwMatch gap = { TRUE,
                    FALSE,
                    FALSE,
                    { { from->slotting.slots[0].end, slots[0].start },
                      { from->slotting.slots[1].end, slots[1].start } } };

    for (guint i = clump->first; i < clump->first + clump->count; i++) {
        const CwClump *piece = &g_array_index(walker->pieces, CwClump, i);

        walker->walk->matches[piece->site][piece->role] =
            (CwMatch){ TRUE, clump->count > 1, verdict.realigned, { own[0], own[1] } };
    }
    if (cw_extent_size(slots[0]) != cw_extent_size(slots[1]))
        g_array_prepend_val(walker->walk->shifts,
                            ((CwShift){ (gint)clump->site, CW_KIND_SIZE, { slots[0], slots[1] } }));
    if (verdict.reported)
        g_array_prepend_val(walker->walk->shifts, verdict.shift);
    g_array_append_val(walker->walk->gaps, gap);
}

CwWalk *cw_walk_new(const CwPairing *pairing)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(CwClump));
    g_autoptr(GArray) clumps = g_array_new(FALSE, TRUE, sizeof(CwClump));
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Walker walker = { pairing, pieces, clumps, steps, g_new0(CwWalk, 1) };

    walker.walk->matches = g_malloc0_n(pairing->sites->len + 1, sizeof *walker.walk->matches);
    walker.walk->shifts = g_array_new(FALSE, FALSE, sizeof(CwShift));
    walker.walk->gaps = g_array_new(FALSE, FALSE, sizeof(CwMatch));
    find_clumps(&walker);
    for (guint i = 0; i < pieces->len; i++)
        walker.walk
            ->matches[g_array_index(pieces, CwClump, i).site]
                     [g_array_index(pieces, CwClump, i).role]
            .found = TRUE;
    for (guint place = 0; place < clumps->len; place++)
        add_steps(&walker, place);

    const Step *step = &g_array_index((GArray *)steps->pdata[clumps->len - 1], Step, 0);
    for (guint place = clumps->len - 1; place > 0; place--) {
        const Step *from = &g_array_index((GArray *)steps->pdata[place - 1], Step, step->previous);

        take_step(&walker, place, step, from);
        step = from;
    }
    return walker.walk;
}

void cw_walk_free(CwWalk *walk)
{
    if (!walk)
        return;
    g_free(walk->matches);
    g_array_unref(walk->shifts);
    g_array_unref(walk->gaps);
    g_free(walk);
}
