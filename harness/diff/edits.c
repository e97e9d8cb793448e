#include "diff/edits.h"

#include <string.h>

enum {
    MAX_WIDTH = 16,
    MAX_SHIFT = 8,
    MIN_RUN = 4,   /* equal bytes that show the two to be in step again */
    MAX_RUN = 256, /* and as many as are worth counting */
    MAX_SKIP = 16,
    ANCHOR_SIZE = 16,
    MAX_ANCHOR_DISTANCE = 64 * 1024,
};

typedef struct {
    const guint8 *bytes[2];
    gsize lengths[2];
    gsize at[2];
    gsize settled; /* bytes of the first that earlier edits account for */
    gsize stride;  /* to pass over when nothing brings the two back in step */
} Walk;

static gsize left_in(const Walk *walk, guint side)
{
    return walk->lengths[side] - walk->at[side];
}

static gboolean is_reversed(const guint8 *left, const guint8 *right, gsize width)
{
    for (gsize i = 0; i < width; i++) {
        if (left[i] != right[width - 1 - i])
            return FALSE;
    }
    return TRUE;
}

/* Whether a word around the first differing byte is reversed. Takes the narrowest that is. */
static gboolean find_swap(const Walk *walk, CwEdit *edit)
{
    gsize room = MIN(walk->at[0] - walk->settled, walk->at[1]);

    for (gsize width = 2; width <= MAX_WIDTH; width *= 2) {
        for (gsize back = 0; back < width / 2 && back <= room; back++) {
            gsize start[2] = { walk->at[0] - back, walk->at[1] - back };
            if (width - back <= MIN(left_in(walk, 0), left_in(walk, 1)) &&
                is_reversed(walk->bytes[0] + start[0], walk->bytes[1] + start[1], width)) {
                *edit = (CwEdit){ CW_KIND_BYTE_ORDER, { start[0], start[1] }, { width, width } };
                return TRUE;
            }
        }
    }
    return FALSE;
}

/* The equal bytes that follow the skipped ones. Ending together counts as many. */
static gsize run_after(const Walk *walk, gsize skip_left, gsize skip_right)
{
    gsize run = 0;

    if (skip_left > left_in(walk, 0) || skip_right > left_in(walk, 1))
        return 0;

    const guint8 *left = walk->bytes[0] + walk->at[0] + skip_left;
    const guint8 *right = walk->bytes[1] + walk->at[1] + skip_right;
    gsize most = MIN(left_in(walk, 0) - skip_left, left_in(walk, 1) - skip_right);
    while (run < MIN(most, MAX_RUN) && left[run] == right[run])
        run++;
    return run == most && left_in(walk, 0) - skip_left == left_in(walk, 1) - skip_right ? MAX_RUN
                                                                                        : run;
}

/* Whether bytes that one side lacks are the upper part of a number, or padding. */
static gboolean could_be_width(const guint8 *bytes, gsize length)
{
    gsize fillers = 0;
    gsize letters = 0;

    for (gsize i = 0; i < length; i++) {
        fillers += bytes[i] == 0 || bytes[i] == 0xff;
        letters += g_ascii_isprint(bytes[i]) || g_ascii_isspace(bytes[i]);
    }
    return fillers == length || ((length == 2 || length == 4) && letters < length);
}

static CwEdit make_edit(const Walk *walk, gsize left, gsize right)
{
    guint longer = right > left;
    gboolean resized = MIN(left, right) == 0 && left + right <= MAX_SHIFT &&
                       could_be_width(walk->bytes[longer] + walk->at[longer], left + right);

    return (CwEdit){ resized ? CW_KIND_SIZE : CW_KIND_VALUE,
                     { walk->at[0], walk->at[1] },
                     { left, right } };
}

/* The nearest place at which the two are in step again, and there the shift that lasts longest. */
static gboolean find_near_step(const Walk *walk, gboolean may_shift, CwEdit *edit)
{
    for (gsize skip = 0; skip <= MAX_SKIP; skip++) {
        gsize best = MIN_RUN - 1;

        for (gsize shift = 0; shift <= (may_shift ? 2 * MAX_SHIFT : 0); shift++) {
            gsize left = skip + (shift % 2 ? (shift + 1) / 2 : 0);
            gsize right = skip + (shift % 2 ? 0 : shift / 2);
            gsize run = run_after(walk, left, right);
            /* Zeros match at many shifts, so a shift must beat staying in step a little later. */
            if (run > best &&
                (shift == 0 || (run >= 2 * (gsize)MIN_RUN &&
                                run > run_after(walk, left + MAX_SHIFT, left + MAX_SHIFT) / 2))) {
                best = run;
                *edit = make_edit(walk, left, right);
            }
        }
        if (best >= MIN_RUN)
            return TRUE;
    }
    return FALSE;
}

/* After a longer insertion, the next bytes of one side turn up further on in the other. */
static gboolean find_far_step(const Walk *walk, CwEdit *edit)
{
    for (guint side = 0; side < 2; side++) {
        if (left_in(walk, side) < MAX_SKIP + ANCHOR_SIZE)
            continue;

        const guint8 *from = walk->bytes[!side] + walk->at[!side];
        const guint8 *found = memmem(from, MIN(left_in(walk, !side), MAX_ANCHOR_DISTANCE),
                                     walk->bytes[side] + walk->at[side] + MAX_SKIP, ANCHOR_SIZE);
        if (found) {
            gsize distance = (gsize)(found - from);
            *edit = make_edit(walk, side ? distance : MAX_SKIP, side ? MAX_SKIP : distance);
            edit->kind = CW_KIND_VALUE;
            return TRUE;
        }
    }
    return FALSE;
}

static CwEdit next_edit(Walk *walk, gboolean may_shift)
{
    CwEdit edit;

    if (find_swap(walk, &edit) || find_near_step(walk, may_shift, &edit) ||
        (may_shift && find_far_step(walk, &edit))) {
        walk->stride = MAX_SKIP;
        return edit;
    }
    /* Ever longer strides keep two streams with nothing in common cheap. */
    walk->stride = MIN(2 * walk->stride, MAX_ANCHOR_DISTANCE);
    edit = make_edit(walk, MIN(walk->stride / 2, left_in(walk, 0)),
                     MIN(walk->stride / 2, left_in(walk, 1)));
    edit.kind = CW_KIND_VALUE;
    return edit;
}

static gboolean is_in_length_field(const CwRecord *record, gsize offset)
{
    const CwTraffic *traffic = record->track->origin->traffic;

    return traffic && traffic->framing == CW_FRAMING_LENGTH &&
           record->length != record->partner->length &&
           offset - traffic->length.offset < traffic->length.size;
}

/* In a whole stream, a byte that differs by as much as the next edit resizes is a length. */
static void add_edit(GArray *edits, const Walk *walk, const CwEdit *edit)
{
    const CwEdit *last = edits->len ? &g_array_index(edits, CwEdit, edits->len - 1) : NULL;

    if (last && edit->kind == CW_KIND_SIZE && last->kind == CW_KIND_VALUE &&
        last->sizes[0] == last->sizes[1] && last->sizes[0] <= 2) {
        for (gsize i = 0; i < last->sizes[0]; i++) {
            if ((guint8)(walk->bytes[0][last->offsets[0] + i] - edit->sizes[0]) ==
                (guint8)(walk->bytes[1][last->offsets[1] + i] - edit->sizes[1])) {
                g_array_set_size(edits, edits->len - 1);
                break;
            }
        }
    }
    g_array_append_val(edits, *edit);
}

gsize cw_edits_head_start(const CwRecord *record)
{
    const CwRecord *late = record->partner;
    const guint8 *found =
        record->category->whole && !late->track->origin->from_start && late->length >= ANCHOR_SIZE
            ? memmem(record->bytes, record->length, late->bytes, MIN(late->length, MAX_RUN / 4))
            : NULL;

    return found ? (gsize)(found - record->bytes) : 0;
}

void cw_edits_find(const CwRecord *record, GArray *edits)
{
    const CwRecord *partner = record->partner;
    Walk walk = { .bytes = { record->bytes, partner->bytes },
                  .lengths = { record->length, partner->length },
                  .stride = MAX_SKIP };
    gboolean may_shift = record->length != partner->length || record->category->whole;

    gsize changed = 0; /* once a third of a frame has, nothing more is looked for */

    g_array_set_size(edits, 0);
    walk.settled = walk.at[0] = cw_edits_head_start(record);
    walk.at[1] = walk.at[0] ? 0 : cw_edits_head_start(partner);
    while (left_in(&walk, 0) > 0 || left_in(&walk, 1) > 0) {
        if (left_in(&walk, 0) > 0 && left_in(&walk, 1) > 0 &&
            (walk.bytes[0][walk.at[0]] == walk.bytes[1][walk.at[1]] ||
             is_in_length_field(record, walk.at[0]))) {
            walk.at[0]++;
            walk.at[1]++;
            continue;
        }
        /* What follows a gap, or the end of a damaged file, is not known to differ. */
        if ((left_in(&walk, 0) == 0 && record->track->cut) ||
            (left_in(&walk, 1) == 0 && partner->track->cut))
            return;

        CwEdit edit = record->category->whole || changed * 3 < record->length + 3 * (gsize)MIN_RUN
                          ? next_edit(&walk, may_shift)
                          : (CwEdit){ CW_KIND_VALUE,
                                      { walk.at[0], walk.at[1] },
                                      { left_in(&walk, 0), left_in(&walk, 1) } };
        changed += edit.kind == CW_KIND_VALUE ? edit.sizes[0] : 0;
        add_edit(edits, &walk, &edit);
        for (guint side = 0; side < 2; side++)
            walk.at[side] = edit.offsets[side] + edit.sizes[side];
        walk.settled = walk.at[0];
    }
}
