#include "diff/offsets.h"

#include "base/hex.h"
#include "diff/edits.h"

enum {
    /* A field after a string keeps its distance from the end, so places are counted from both. */
    FROM_START,
    FROM_END,
    ANCHORS,
    MAX_PLACE = 2048,
    NEAR = 7, /* zeros beside a field blur where its extra bytes are */
    WORD = 4,
    CALM_BYTES = 24,
    SHOWN_BYTES = 8,
    MAX_TALLIES = 200,
};

/* How often each kind of edit was seen at each place of a category's frames. */
typedef struct {
    guint32 swaps[ANCHORS][MAX_PLACE]; /* by the middle of the word */
    guint32 sizes[ANCHORS][MAX_PLACE];
    guint32 others[ANCHORS][MAX_PLACE]; /* by each byte that changed */
} Census;

static gsize place_of(const CwRecord *record, gsize offset, guint anchor)
{
    return anchor == FROM_START ? offset : record->length - offset;
}

static gsize focus_of(const CwEdit *edit)
{
    return edit->offsets[0] + (edit->kind == CW_KIND_BYTE_ORDER ? edit->sizes[0] / 2 : 0);
}

static void note_edit(Census *census, const CwRecord *record, const CwEdit *edit)
{
    for (guint anchor = 0; anchor < ANCHORS; anchor++) {
        gsize place = place_of(record, focus_of(edit), anchor);

        if (edit->kind != CW_KIND_VALUE && place < MAX_PLACE)
            (edit->kind == CW_KIND_SIZE ? census->sizes : census->swaps)[anchor][place]++;
        for (gsize i = 0; edit->kind == CW_KIND_VALUE && i < edit->sizes[0]; i++) {
            place = place_of(record, edit->offsets[0] + i, anchor);
            if (place < MAX_PLACE)
                census->others[anchor][place]++;
        }
    }
}

/* Names the place at which most edits like this one are. NULL if plain changes occur there too. */
static char *name_place(const Census *census, const CwRecord *record, const CwEdit *edit)
{
    gboolean swap = edit->kind == CW_KIND_BYTE_ORDER;
    gsize reach = swap ? 0 : NEAR;
    guint32 most = 0;
    guint best_anchor = FROM_START;
    gsize best = focus_of(edit);

    for (guint anchor = 0; anchor < ANCHORS; anchor++) {
        const guint32 *counts = (swap ? census->swaps : census->sizes)[anchor];
        gsize focus = place_of(record, focus_of(edit), anchor);
        for (gsize place = focus - MIN(focus, reach); place <= focus + reach && place < MAX_PLACE;
             place++) {
            if (counts[place] > most) {
                most = counts[place];
                best_anchor = anchor;
                best = place;
            }
        }
    }
    if (swap && best < MAX_PLACE && census->others[best_anchor][best] > 0 &&
        census->others[best_anchor][best - 1] > 0)
        return NULL;
    return g_strdup_printf("%d %d %" G_GSIZE_FORMAT, edit->kind, best_anchor, best);
}

static char *format_bytes(const guint8 *bytes, gsize length)
{
    GString *text = g_string_new(length ? NULL : "nothing");

    cw_hex_append(text, bytes, MIN(length, SHOWN_BYTES));
    g_string_append(text, length > SHOWN_BYTES ? "..." : "");
    return g_string_free(text, FALSE);
}

static void describe(CwTally *tally, const CwRecord *record, const CwEdit *edit)
{
    tally->kind = edit->kind;
    tally->first = record;
    for (guint side = 0; side < 2; side++)
        tally->places[side] = (CwWhere){ TRUE, edit->offsets[side], edit->sizes[side] };
    g_free(tally->summary);
    if (edit->kind == CW_KIND_BYTE_ORDER) {
        tally->summary = g_strdup_printf("has %" G_GSIZE_FORMAT " bytes swapped", edit->sizes[0]);
    } else if (edit->kind == CW_KIND_SIZE) {
        tally->summary = g_strdup_printf(
            "has a field that is %" G_GSIZE_FORMAT " bytes %s in the second capture,",
            edit->sizes[0] + edit->sizes[1], edit->sizes[0] ? "narrower" : "wider");
    } else {
        tally->summary =
            g_strdup_printf("differs, first at offset %" G_GSIZE_FORMAT ",", edit->offsets[0]);
        tally->values[0] = format_bytes(record->bytes + edit->offsets[0], edit->sizes[0]);
        tally->values[1] = format_bytes(record->partner->bytes + edit->offsets[1], edit->sizes[1]);
    }
}

/* Amid other changes, two bytes trade places and zeros line up by chance. */
static gboolean may_be_chance(const GArray *edits, guint place)
{
    const CwEdit *edit = &g_array_index(edits, CwEdit, place);
    gboolean swap = edit->kind == CW_KIND_BYTE_ORDER;

    if (swap && edit->sizes[0] > 2)
        return FALSE;
    for (guint i = place - MIN(place, 1); i < MIN(edits->len, place + 2); i++) {
        const CwEdit *other = &g_array_index(edits, CwEdit, i);
        const CwEdit *first = i < place ? other : edit;
        const CwEdit *second = i < place ? edit : other;
        gsize between = second->offsets[0] - first->offsets[0] - first->sizes[0];

        if (other->kind == CW_KIND_VALUE &&
            (swap ? between < 2
                  : between < CALM_BYTES && MAX(other->sizes[0], other->sizes[1]) > WORD))
            return TRUE;
    }
    return FALSE;
}

/* In a stream, an edit has no place in common with another, only a kind and a size. */
static char *name_edit(const Census *census, const CwRecord *record, const GArray *edits,
                       guint place)
{
    const CwEdit *edit = &g_array_index(edits, CwEdit, place);

    if (edit->kind == CW_KIND_VALUE || may_be_chance(edits, place))
        return NULL;
    if (!record->category->whole)
        return name_place(census, record, edit);
    return g_strdup_printf("%d %" G_GSIZE_FORMAT, edit->kind,
                           edit->kind == CW_KIND_SIZE ? edit->sizes[0] * 100 + edit->sizes[1] : 0);
}

static void count_edits(CwTallies *tallies, const Census *census, const CwRecord *record,
                        const GArray *edits, guint most_tallies)
{
    for (guint i = 0; i < edits->len; i++) {
        CwEdit edit = g_array_index(edits, CwEdit, i);
        g_autofree char *aspect = cw_tallies_list(tallies)->len < most_tallies
                                      ? name_edit(census, record, edits, i)
                                      : NULL;
        gboolean is_new;
        CwTally *tally = cw_tallies_count(tallies, record, NULL, aspect, &is_new);

        if (!aspect)
            edit.kind = CW_KIND_VALUE;
        /* Equal bytes at both ends of a word hide its width, so the widest instance is shown. */
        if (is_new || (edit.kind == CW_KIND_BYTE_ORDER && edit.sizes[0] > tally->places[0].size))
            describe(tally, record, &edit);
    }
}

static Census *census_of(GHashTable *censuses, const CwRecord *record)
{
    Census *census = g_hash_table_lookup(censuses, record->category);

    if (!census) {
        census = g_new0(Census, 1);
        g_hash_table_insert(censuses, record->category, census);
    }
    return census;
}

void cw_offsets_compare(const GPtrArray *records, CwTallies *tallies)
{
    g_autoptr(GHashTable) censuses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(CwEdit));
    const GPtrArray *list = cw_tallies_list(tallies);
    guint before = list->len;

    for (guint i = 0; i < records->len; i++) {
        const CwRecord *record = records->pdata[i];
        if (record->category->whole)
            continue;
        cw_edits_find(record, edits);
        for (guint place = 0; place < edits->len; place++)
            note_edit(census_of(censuses, record), record, &g_array_index(edits, CwEdit, place));
    }
    for (guint i = 0; i < records->len; i++) {
        cw_edits_find(records->pdata[i], edits);
        count_edits(tallies, census_of(censuses, records->pdata[i]), records->pdata[i], edits,
                    before + MAX_TALLIES);
    }
    for (guint i = before; i < list->len; i++) {
        CwTally *tally = list->pdata[i];
        if (tally->kind != CW_KIND_VALUE)
            tally->place = g_strdup_printf("at offset %" G_GSIZE_FORMAT, tally->places[0].offset);
    }
}
