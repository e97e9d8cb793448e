#include "explain/slot.h"

#include <string.h>

typedef struct {
    const CwPairing *pairing;
    const CwClump *clump;
    const CwShape *shape;
    const CwExtent *room;
    GArray *slottings;
} Search;

/* Grows a piece to `size`, `before` of it in front, over bytes that could extend it. */
static gboolean widen(const Search *search, guint side, gsize size, gsize before, CwExtent *slot)
{
    const CwMap *map = search->pairing->maps[side];
    CwExtent piece = search->clump->extents[side];

    if (before > piece.start - search->room[side].start ||
        piece.start - before + size > search->room[side].end)
        return FALSE;
    *slot = (CwExtent){ piece.start - before, piece.start - before + size };
    for (gsize at = slot->start; at < slot->end; at++)
        if ((at < piece.start || at >= piece.end) && !(map->marks[at] & CW_MAP_MASKED) &&
            (map->marks[at] || (map->bytes[at] != 0 && map->bytes[at] != 0xff)))
            return FALSE;
    return TRUE;
}

/* The same, on the side away from its low byte. */
static gboolean grow(const Search *search, guint side, gsize size, CwWireOrder order,
                     CwExtent *slot)
{
    gsize own = cw_extent_size(search->clump->extents[side]);

    return size >= own &&
           widen(search, side, size, order == CW_LOW_BYTE_LAST ? size - own : 0, slot);
}

/* What it costs to take a piece to be in this order; negative if it is not. */
static int order_cost(const Search *search, guint side, CwWireOrder order)
{
    const CwMap *map = search->pairing->maps[side];
    CwWireOrder known = map->footprints[search->clump->site].pieces[search->clump->role].order;

    if (known != CW_LOW_BYTE_UNKNOWN && search->clump->count == 1)
        return known == order ? 0 : -1;
    return map->order == -order ? 6 : 1;
}

static guint resizing_cost(const Search *search, const gsize sizes[CW_SIDES])
{
    const CwPairing *pairing = search->pairing;
    gboolean as_member = search->shape->kind == CW_SHAPE_INTEGER;
    gboolean as_long = TRUE;
    gboolean as_time = TRUE;
    gboolean as_changed = TRUE;

    for (guint side = 0; side < CW_SIDES; side++) {
        as_member &= sizes[side] == search->shape->placements[pairing->peers[side]].size;
        as_long &= sizes[side] == pairing->traits[side]->long_size;
        as_time &= sizes[side] == pairing->traits[side]->time_size;
        as_changed &= sizes[side] == cw_extent_size(search->clump->extents[side]);
    }

    const CwMatch *seen = pairing->witness
                              ? &pairing->witness->matches[search->clump->site][search->clump->role]
                              : NULL;
    gboolean seen_resized =
        seen && cw_extent_size(seen->slots[CW_PIVOT]) != cw_extent_size(seen->slots[CW_OTHER]);
    if (as_changed || as_member || (as_long && seen_resized))
        return CW_COST_RESIZED;
    /* Builds with one ABI, such as two revisions, have no reason to leave other holes. */
    if (memcmp(pairing->traits[CW_PIVOT], pairing->traits[CW_OTHER], sizeof(CwTraits)) == 0)
        return CW_COST_EXTENDED;
    if ((!as_long && !as_time) || (seen && seen->found && !seen_resized))
        return CW_COST_UNLIKELY;
    /* Of two neighbours, a byte is the less likely to have been widened. */
    return CW_COST_EXTENDED +
           (search->shape->bits == 8 && search->clump->role == CW_PIECE_CONTENT ? 3 : 0);
}

static void add_sized(const Search *search, gsize pivot_size, gsize other_size)
{
    const gsize sizes[CW_SIDES] = { pivot_size, other_size };

    for (guint ways = 0; ways < 4; ways++) {
        const CwWireOrder orders[CW_SIDES] = { ways & 1 ? CW_LOW_BYTE_LAST : CW_LOW_BYTE_FIRST,
                                               ways & 2 ? CW_LOW_BYTE_LAST : CW_LOW_BYTE_FIRST };
        CwSlotting slotting = { .cost =
                                    pivot_size == other_size ? 0 : resizing_cost(search, sizes) };
        gboolean fits = TRUE;

        for (guint side = 0; side < CW_SIDES; side++) {
            int cost = order_cost(search, side, orders[side]);

            fits &=
                cost >= 0 && grow(search, side, sizes[side], orders[side], &slotting.slots[side]);
            slotting.cost += (guint)cost;
        }
        slotting.cost += orders[CW_PIVOT] != orders[CW_OTHER] ? CW_COST_MIRRORED : 0;
        if (fits)
            g_array_append_val(search->slottings, slotting);
    }
}

/* Which bytes of a long double's slot are used is up to its format. */
static void add_floating(const Search *search, gsize pivot_size, gsize other_size)
{
    const CwExtent *pieces = search->clump->extents;
    CwSlotting slotting = { .cost = CW_COST_CONSEQUENCE };

    for (gsize ours = 0; ours + cw_extent_size(pieces[CW_PIVOT]) <= pivot_size; ours++)
        for (gsize theirs = 0; theirs + cw_extent_size(pieces[CW_OTHER]) <= other_size; theirs++)
            if (widen(search, CW_PIVOT, pivot_size, ours, &slotting.slots[CW_PIVOT]) &&
                widen(search, CW_OTHER, other_size, theirs, &slotting.slots[CW_OTHER]))
                g_array_append_val(search->slottings, slotting);
}

static void add_wide_real(const Search *search)
{
    enum { WIDEST = 16 };
    const CwTraits *const *traits = search->pairing->traits;

    add_floating(search, traits[CW_PIVOT]->long_double_size, traits[CW_OTHER]->long_double_size);
    add_floating(search, WIDEST, WIDEST);
}

static gboolean is_elastic(const Search *search)
{
    const CwMap *const *maps = search->pairing->maps;

    return search->clump->role == CW_PIECE_CONTENT && search->shape->kind != CW_SHAPE_BYTES &&
           (maps[CW_PIVOT]->footprints[search->clump->site].elastic ||
            maps[CW_OTHER]->footprints[search->clump->site].elastic);
}

/* Probes of the same length may leave some digits of a number as they are. None is a zero byte. */
static void add_stretched(const Search *search)
{
    CwSlotting slotting = { .cost = CW_COST_CONSEQUENCE, .stretched = TRUE };

    for (guint side = 0; side < CW_SIDES; side++) {
        const CwMap *map = search->pairing->maps[side];
        CwExtent slot = search->clump->extents[side];

        while (slot.start > search->room[side].start && map->bytes[slot.start - 1] != 0 &&
               !map->marks[slot.start - 1])
            slot.start--;
        while (slot.end < search->room[side].end && map->bytes[slot.end] != 0 &&
               !map->marks[slot.end])
            slot.end++;
        slotting.slots[side] = slot;
    }
    g_array_append_val(search->slottings, slotting);
}

GArray *cw_slottings_new(const CwPairing *pairing, const CwClump *clump,
                         const CwExtent room[CW_SIDES])
{
    const CwSite *site = pairing->sites->pdata[clump->site];
    Search search = { pairing, clump, site->shape, room,
                      g_array_new(FALSE, FALSE, sizeof(CwSlotting)) };
    gsize pivot_size = cw_extent_size(clump->extents[CW_PIVOT]);
    gsize other_size = cw_extent_size(clump->extents[CW_OTHER]);
    CwSlotting bare = { { clump->extents[CW_PIVOT], clump->extents[CW_OTHER] },
                        pivot_size == other_size ? 0 : CW_COST_RESIZED,
                        FALSE };
    gboolean is_number = site->shape->kind == CW_SHAPE_INTEGER || clump->role == CW_PIECE_LENGTH;

    g_array_append_val(search.slottings, bare);
    if (pivot_size != other_size)
        add_sized(&search, MAX(pivot_size, other_size), MAX(pivot_size, other_size));
    for (gsize size = 2; size <= sizeof(guint64); size *= 2) {
        if (size > MAX(pivot_size, other_size))
            add_sized(&search, size, size);
        if (is_number && size > 2) {
            add_sized(&search, size, size / 2);
            add_sized(&search, size / 2, size);
        }
    }
    if (site->shape->kind == CW_SHAPE_REAL && site->shape->bits > 64)
        add_wide_real(&search);
    if (is_elastic(&search))
        add_stretched(&search);
    return search.slottings;
}
