#include "diff/misfit.h"

#include "compare/relation.h"
#include "diff/alignment.h"

#include <string.h>

enum {
    SAMPLES = 15,
    MANY = 8,
    PROBED_BYTES = 4096,
    /* Each sample costs a decoding for each of its bytes. Past this many, a class gets one. */
    PROBE_BUDGET = 200000,
};

/* Pairs of one message whose lengths differ alike, and so presumably for one reason. */
typedef struct {
    guint sound;
    GPtrArray *records;
} Class;

struct CwMisfits {
    CwCluster *cluster;
    GPtrArray *classes;
    GHashTable *by_key;
};

/* What the samples of a class say of one field. */
typedef struct {
    const CwShape *shape;
    CwKind kind;        /* size, byte-order, or value for any other change */
    gboolean is_length; /* of the field, rather than the field itself */
    guint votes;
    const CwRecord *record, *last;
    CwWhere places[2];
} Clue;

static void free_class(gpointer pointer)
{
    Class *class = pointer;

    g_ptr_array_unref(class->records);
    g_free(class);
}

CwMisfits *cw_misfits_new(CwCluster *cluster)
{
    CwMisfits *misfits = g_new(CwMisfits, 1);

    *misfits = (CwMisfits){ cluster, g_ptr_array_new_with_free_func(free_class),
                            g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL) };
    return misfits;
}

void cw_misfits_free(CwMisfits *misfits)
{
    g_hash_table_unref(misfits->by_key);
    g_ptr_array_unref(misfits->classes);
    g_free(misfits);
}

void cw_misfits_add(CwMisfits *misfits, const CwRecord *record, guint sound)
{
    guint64 key = (guint64)record->category->message->index << 33 | (guint64)sound << 32 |
                  (guint32)(record->length - record->partner->length);
    Class *class = g_hash_table_lookup(misfits->by_key, &key);

    if (!class) {
        class = g_new(Class, 1);
        *class = (Class){ sound, g_ptr_array_new() };
        g_ptr_array_add(misfits->classes, class);
        g_hash_table_insert(misfits->by_key, g_memdup2(&key, sizeof key), class);
    }
    g_ptr_array_add(class->records, (gpointer)record);
}

/* Bytes with no field that stand before a list or string are its length. */
static const CwShape *blame(const GArray *stretches, guint place)
{
    const CwStretch *stretch = &g_array_index(stretches, CwStretch, place);

    if (stretch->shape || place + 1 == stretches->len)
        return stretch->shape;
    for (const CwShape *shape = stretch[1].shape; shape; shape = shape->parent) {
        if ((shape->kind == CW_SHAPE_BYTES || shape->kind == CW_SHAPE_ARRAY) &&
            shape->extent != CW_FIXED &&
            !(shape->depth < stretch[1].path.depth && stretch[1].path.steps[shape->depth] > 0))
            return shape->control ? shape->control : shape;
    }
    return NULL;
}

static void add_clue(GArray *clues, Clue clue)
{
    for (guint i = 0; i < clues->len; i++) {
        Clue *known = &g_array_index(clues, Clue, i);
        if (known->shape == clue.shape && known->kind == clue.kind) {
            known->votes += known->last != clue.record;
            known->last = clue.record;
            return;
        }
    }
    clue.votes = 1;
    clue.last = clue.record;
    g_array_append_val(clues, clue);
}

static void examine(CwCluster *cluster, const CwRecord *record, guint sound_capture, GArray *clues)
{
    const CwRecord *sound = sound_capture ? record->partner : record;
    const CwRecord *other = sound->partner;
    g_autoptr(GArray) stretches = cw_wiremap_new(cluster, sound, 0, PROBED_BYTES);
    g_autofree gsize *sizes = stretches ? cw_align(stretches, sound, other) : NULL;
    gsize offset = 0;

    for (guint i = 0; sizes && i < stretches->len; offset += sizes[i++]) {
        const CwStretch *stretch = &g_array_index(stretches, CwStretch, i);
        const guint8 *bytes = sound->bytes + stretch->offset;
        Clue clue = { .shape = blame(stretches, i), .kind = CW_KIND_SIZE, .record = record };

        if (stretch->shape && !cw_stretch_is_number(stretch))
            continue;
        if (sizes[i] == stretch->size) {
            if (memcmp(bytes, other->bytes + offset, sizes[i]) == 0)
                continue;
            clue.kind =
                cw_relate_bytes(bytes, other->bytes + offset, sizes[i]) & CW_RELATION_SWAPPED
                    ? CW_KIND_BYTE_ORDER
                    : CW_KIND_VALUE;
        }
        clue.is_length = clue.shape && !stretch->shape && clue.shape->kind != CW_SHAPE_INTEGER;
        clue.places[sound_capture] = (CwWhere){ TRUE, stretch->offset, stretch->size };
        clue.places[!sound_capture] = (CwWhere){ TRUE, offset, sizes[i] };
        add_clue(clues, clue);
    }
}

static gboolean is_borne_out(const GArray *clues, const Clue *clue, guint samples)
{
    for (guint i = 0; clue->kind == CW_KIND_BYTE_ORDER && i < clues->len; i++) {
        const Clue *other = &g_array_index(clues, Clue, i);
        if (other->shape == clue->shape && other->kind == CW_KIND_VALUE)
            return FALSE;
    }
    return clue->kind != CW_KIND_VALUE && clue->votes * 2 > samples;
}

static void count_class(const Class *class, const Clue *clue, CwTallies *tallies)
{
    gboolean is_new;
    CwTally *tally = cw_tallies_count(tallies, clue->record, clue->shape,
                                      clue->kind == CW_KIND_SIZE ? "width" : "order", &is_new);

    tally->count += class->records->len - 1;
    if (!is_new)
        return;
    tally->kind = clue->kind;
    memcpy(tally->places, clue->places, sizeof tally->places);
    tally->values[!class->sound] = g_strdup("cannot be decoded");
    if (clue->kind == CW_KIND_SIZE)
        tally->summary =
            g_strdup_printf("%stakes %" G_GSIZE_FORMAT " bytes against %" G_GSIZE_FORMAT ",",
                            clue->is_length ? "has a length that " : "", clue->places[0].size,
                            clue->places[1].size);
    else
        tally->summary =
            g_strdup(clue->is_length ? "has its length byte-swapped" : "is byte-swapped");
}

static gboolean explain_class(CwCluster *cluster, const Class *class, guint samples,
                              CwTallies *tallies)
{
    g_autoptr(GArray) clues = g_array_new(FALSE, FALSE, sizeof(Clue));
    gboolean explained = FALSE;

    for (guint i = 0; i < samples; i++)
        examine(cluster, class->records->pdata[(gsize)i * class->records->len / samples],
                class->sound, clues);
    for (guint i = 0; i < clues->len; i++) {
        const Clue *clue = &g_array_index(clues, Clue, i);
        if (is_borne_out(clues, clue, samples)) {
            count_class(class, clue, tallies);
            explained = TRUE;
        }
    }
    return explained;
}

/*
 * A message whose values all differ can be laid out wrongly, with one field narrower and the next
 * wider. Two such claims of a single message yield to what many others say.
 */
static void drop_strays(const GPtrArray *list, guint first)
{
    guint64 most = 0;

    for (guint i = first; i < list->len; i++)
        most = MAX(most, ((const CwTally *)list->pdata[i])->count);
    for (guint i = first + 1; most >= MANY && i < list->len; i++) {
        CwTally *before = list->pdata[i - 1];
        CwTally *tally = list->pdata[i];

        if (before->first == tally->first && before->count <= 1 && tally->count == 1)
            before->count = tally->count = 0;
    }
}

GPtrArray *cw_misfits_explain(const CwMisfits *misfits, CwTallies *tallies)
{
    GPtrArray *unexplained = g_ptr_array_new();
    guint first_tally = cw_tallies_list(tallies)->len;
    gsize spent = 0;

    for (guint i = 0; i < misfits->classes->len; i++) {
        const Class *class = misfits->classes->pdata[i];
        const CwRecord *first = class->records->pdata[0];
        guint samples = MIN(class->records->len, spent < PROBE_BUDGET ? SAMPLES : 1);

        if (spent > 2 * (gsize)PROBE_BUDGET ||
            !explain_class(misfits->cluster, class, samples, tallies))
            g_ptr_array_extend(unexplained, class->records, NULL, NULL);
        spent += samples * MIN(first->length, PROBED_BYTES);
    }
    drop_strays(cw_tallies_list(tallies), first_tally);
    return unexplained;
}
