#include "diff/alignment.h"

#include "compare/relation.h"

#include <string.h>

/* The reading whose costs add up to least is taken. */
enum {
    COST_SWAPPED = 1,
    COST_RESIZED = 2, /* and the number is the same */
    COST_CUT = 3,     /* or its low bytes are */
    COST_CHANGED = 3,
    COST_OTHER_GAP = 5,
    COST_RESIZED_AND_CHANGED = 7,
    COST_OTHER_TEXT = 8,
    COST_IMPOSSIBLE = G_MAXINT / 2,
};

enum { SLACK = 16, MAX_SHIFT = 1024, MAX_RESIZE = 64, MAX_NUMBER = 16 };

typedef struct {
    guint cost;
    gsize size; /* of the stretch that ends here */
} Step;

gboolean cw_stretch_is_number(const CwStretch *stretch)
{
    return stretch->shape && stretch->size <= MAX_NUMBER &&
           (stretch->shape->kind == CW_SHAPE_INTEGER || stretch->shape->kind == CW_SHAPE_REAL);
}

static gboolean is_filler(const guint8 *bytes, gsize length)
{
    for (gsize i = 0; i < length; i++) {
        if (bytes[i] != bytes[0] || (bytes[i] != 0 && bytes[i] != 0xff))
            return FALSE;
    }
    return TRUE;
}

static guint cost_of_resizing(const guint8 *longer, gsize long_size, const guint8 *shorter,
                              gsize short_size)
{
    gsize extra = long_size - short_size;
    guint cost = COST_RESIZED_AND_CHANGED;

    for (guint big = 0; big < 2; big++) {
        const guint8 *low = longer + (big ? extra : 0);
        /* A sender of another width may be of another byte order too. */
        if (memcmp(low, shorter, short_size) == 0 ||
            cw_relate_bytes(low, shorter, short_size) & CW_RELATION_SWAPPED)
            cost = MIN(cost,
                       is_filler(longer + (big ? 0 : short_size), extra) ? COST_RESIZED : COST_CUT);
    }
    return cost;
}

static guint cost_of_same_size(const CwStretch *stretch, const guint8 *sound, const guint8 *other)
{
    guint mismatches = 0;

    for (gsize i = 0; i < stretch->size && mismatches < COST_OTHER_TEXT; i++)
        mismatches += sound[i] != other[i];
    if (mismatches == 0)
        return 0;
    if (stretch->size <= MAX_NUMBER &&
        cw_relate_bytes(sound, other, stretch->size) & CW_RELATION_SWAPPED)
        return COST_SWAPPED;
    return cw_stretch_is_number(stretch) ? COST_CHANGED : mismatches;
}

static guint cost_of(const CwStretch *stretch, const guint8 *sound, const guint8 *other, gsize size)
{
    gsize change = MAX(size, stretch->size) - MIN(size, stretch->size);

    if (change == 0)
        return cost_of_same_size(stretch, sound, other);
    if (stretch->shape && !cw_stretch_is_number(stretch))
        return COST_OTHER_TEXT;
    if (stretch->shape ? size == 0 || size > MAX_NUMBER || (size & (size - 1) && size != 12)
                       : change > sizeof(guint64) || MAX(size, stretch->size) > MAX_RESIZE)
        return COST_IMPOSSIBLE;

    guint cost = size < stretch->size ? cost_of_resizing(sound, stretch->size, other, size)
                                      : cost_of_resizing(other, size, sound, stretch->size);
    if (stretch->shape)
        return cost;
    return cost == COST_RESIZED ? COST_OTHER_GAP - 1 : COST_OTHER_GAP + cost;
}

/* Rows are indexed by how far the other record has shifted, plus `reach`. */
static void advance(const CwStretch *stretch, const CwRecord *sound, const CwRecord *other,
                    gsize reach, const Step *row, Step *next)
{
    for (gsize column = 0; column <= 2 * reach; column++) {
        if (row[column].cost >= COST_IMPOSSIBLE)
            continue;

        gsize start = stretch->offset + column - reach;
        for (gsize size = stretch->size - MIN(stretch->size, MAX_RESIZE);
             size <= stretch->size + MAX_RESIZE && start + size <= other->length; size++) {
            gsize target = column + size - stretch->size; /* huge if it is out of reach */
            if (target > 2 * reach)
                continue;
            guint cost = row[column].cost + cost_of(stretch, sound->bytes + stretch->offset,
                                                    other->bytes + start, size);
            if (cost < next[target].cost)
                next[target] = (Step){ cost, size };
        }
    }
}

gsize *cw_align(const GArray *stretches, const CwRecord *sound, const CwRecord *other)
{
    gsize reach = MAX(sound->length, other->length) - MIN(sound->length, other->length) + SLACK;
    gsize columns = 2 * reach + 1;

    if (reach > MAX_SHIFT)
        return NULL;

    g_autofree Step *table = g_new0(Step, (stretches->len + 1) * columns);
    for (gsize i = 0; i < (stretches->len + 1) * columns; i++)
        table[i].cost = i == reach ? 0 : COST_IMPOSSIBLE;
    for (guint i = 0; i < stretches->len; i++)
        advance(&g_array_index(stretches, CwStretch, i), sound, other, reach, table + i * columns,
                table + (i + 1) * columns);

    gsize column = reach + other->length - sound->length;
    if (table[stretches->len * columns + column].cost >= COST_IMPOSSIBLE)
        return NULL;

    gsize *sizes = g_new(gsize, stretches->len + 1);
    for (guint i = stretches->len; i-- > 0;) {
        sizes[i] = table[(i + 1) * columns + column].size;
        column = column + g_array_index(stretches, CwStretch, i).size - sizes[i];
    }
    return sizes;
}
