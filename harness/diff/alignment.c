#include "diff/alignment.h"

#include "compare/relation.h"

#include <string.h>

/* The reading whose costs add up to least is taken. */
enum {
    COST_SWAPPED = 1,
    COST_RESIZED = 2,
    COST_CUT = 1,      /* on top of that, if the bytes that one side lacks are not just filler */
    COST_CHANGED = 3,  /* a field has another value */
    COST_UNLIKE = 2,   /* and for each byte that is filler, or text, on one side only */
    COST_NO_FIELD = 2, /* for resizing what belongs to no field */
    COST_OTHER_LENGTH = 2,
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

static gboolean is_filler(guint8 byte)
{
    return byte == 0 || byte == 0xff;
}

/* Two runs of a program send other values, but of like magnitudes: their zeros line up. */
static guint cost_of_change(const guint8 *sound, const guint8 *other, gsize size)
{
    guint cost = COST_CHANGED;

    if (memcmp(sound, other, size) == 0)
        return 0;
    if (cw_relate_bytes(sound, other, size) & CW_RELATION_SWAPPED)
        return COST_SWAPPED;
    for (gsize i = 0; i < size; i++)
        cost += is_filler(sound[i]) != is_filler(other[i]) ? COST_UNLIKE : 0;
    return cost;
}

static guint cost_of_resizing(const guint8 *longer, gsize long_size, const guint8 *shorter,
                              gsize short_size)
{
    gsize extra = long_size - short_size;
    guint least = COST_IMPOSSIBLE;

    for (guint big = 0; big < 2; big++) {
        guint change = cost_of_change(longer + (big ? extra : 0), shorter, short_size);
        guint lost = 0;

        for (gsize i = 0; i < extra; i++)
            lost += !is_filler(longer[(big ? 0 : short_size) + i]);
        /* Only bytes that came through unchanged bear out that others were cut. */
        least = MIN(least, change + (change == 0 && short_size > 1 ? MIN(lost, 1) * COST_CUT
                                                                   : lost * COST_UNLIKE));
    }
    return COST_RESIZED + least;
}

static guint cost_of_bytes(const CwStretch *stretch, const guint8 *sound, const guint8 *other,
                           gsize size)
{
    guint cost = COST_CHANGED + (size != stretch->size ? COST_OTHER_LENGTH : 0);

    if (size == stretch->size && memcmp(sound, other, size) == 0)
        return 0;
    if (!stretch->shape || stretch->shape->flavour != CW_FLAVOUR_TEXT)
        return cost + COST_UNLIKE;
    /* A text that is out of step has the numbers beside it at its ends. */
    for (gsize i = 0; i < MIN(size, MAX_NUMBER); i++)
        cost += other[i < MAX_NUMBER / 2 ? i : size - (MIN(size, MAX_NUMBER) - i)] < ' '
                    ? COST_UNLIKE
                    : 0;
    return cost;
}

static guint cost_of(const CwStretch *stretch, const guint8 *sound, const guint8 *other, gsize size)
{
    gsize change = MAX(size, stretch->size) - MIN(size, stretch->size);

    if (stretch->shape ? !cw_stretch_is_number(stretch) : change == 0 && size > MAX_RESIZE)
        return cost_of_bytes(stretch, sound, other, size);
    if (change == 0)
        return cost_of_change(sound, other, size);
    if (stretch->shape ? size == 0 || size > MAX_NUMBER || (size & (size - 1) && size != 12)
                       : change > sizeof(guint64) || MAX(size, stretch->size) > MAX_RESIZE)
        return COST_IMPOSSIBLE;
    return (stretch->shape ? 0 : COST_NO_FIELD) +
           (size < stretch->size ? cost_of_resizing(sound, stretch->size, other, size)
                                 : cost_of_resizing(other, size, sound, stretch->size));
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
