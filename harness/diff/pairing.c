#include "diff/pairing.h"

#include "diff/dialogues.h"
#include "diff/join.h"
#include "diff/likeness.h"

enum {
    SPREAD_SAMPLES = 64,
    VOTE_SAMPLES = 256,
    FEW_FIELDS = 16, /* bytes that a fault in a field or two changes */
    CHANCE_BYTES = 4,
    NEARBY = 3,      /* records */
    RICH_SPREAD = 8, /* with less, two counters often hold the same bytes in another order */
    FEW_RECORDS = 8, /* too few for one to stand out */
};

/* The unpaired records of two streams, or of the two captures. */
typedef struct {
    GPtrArray *left, *right;
} Rest;

typedef enum { ONLY_EQUAL, ONLY_NEAR, UNLESS_OUTLIER, CORROBORATED } Standard;

static const CwRecord *neighbour(const CwRecord *record, int step)
{
    const GArray *records = record->track->records;
    gint64 place = record - &g_array_index(records, CwRecord, 0) + step;

    return place >= 0 && place < records->len ? record + step : NULL;
}

static gboolean are_in_place(const CwRecord *left, const CwRecord *right)
{
    for (int step = -1; step <= 1; step += 2) {
        const CwRecord *beside = neighbour(left, step);
        const CwRecord *opposite = neighbour(right, step);
        if (beside && opposite ? beside->partner == opposite : beside == opposite)
            return TRUE;
    }
    return FALSE;
}

static gsize in_common(const CwRecord *left, const CwRecord *right, gsize distance)
{
    return MAX(left->length, right->length) - distance;
}

/* Whether two records are like any two, in captures whose others correspond. */
static gboolean is_outlier(const CwRecord *left, const CwRecord *right, gsize distance)
{
    const CwCategory *category = left->category;
    guint64 count = MIN(category->counts[0], category->counts[1]);

    if (category->whole || category->near * 2 < count)
        return FALSE;
    if (are_in_place(left, right))
        return count >= FEW_RECORDS && distance <= 2 * category->spread &&
               in_common(left, right, distance) <= category->kinship + CHANCE_BYTES;
    /* Where messages repeat, the equal ones may have been paired out of place. */
    return category->spread > 0 || distance > FEW_FIELDS;
}

static gboolean is_near(const CwRecord *left, const CwRecord *right, gsize distance)
{
    return distance * 2 < left->category->spread ||
           (distance <= FEW_FIELDS && are_in_place(left, right)) ||
           (left->category->spread >= RICH_SPREAD && cw_record_bag(left) == cw_record_bag(right));
}

static void try_pair(CwRecord *left, CwRecord *right, Standard standard)
{
    gboolean equal = cw_record_equal(left, right);

    if (!equal) {
        if (standard == ONLY_EQUAL || left->category != right->category)
            return;
        gsize distance = cw_record_distance(left, right);
        if (standard != CORROBORATED && !is_near(left, right, distance) &&
            (standard == ONLY_NEAR || is_outlier(left, right, distance)))
            return;
    }
    left->partner = right;
    right->partner = left;
    left->identical = right->identical = equal != FALSE;
    left->category->near += standard != UNLESS_OUTLIER;
}

static void drop_paired(GPtrArray *records)
{
    guint kept = 0;

    for (guint i = 0; i < records->len; i++) {
        if (!((const CwRecord *)records->pdata[i])->partner)
            records->pdata[kept++] = records->pdata[i];
    }
    g_ptr_array_set_size(records, (gint)kept);
}

/* Takes `matches`. */
static void try_matches(const Rest *rest, guint *matches, Standard standard)
{
    for (guint i = 0; i < rest->left->len; i++) {
        if (matches[i] != CW_UNMATCHED && !((const CwRecord *)rest->left->pdata[i])->partner)
            try_pair(rest->left->pdata[i], rest->right->pdata[matches[i]], standard);
    }
    g_free(matches);
    drop_paired(rest->left);
    drop_paired(rest->right);
}

static guint64 key_of_bytes(gconstpointer item, guint number G_GNUC_UNUSED)
{
    const CwRecord *record = item;

    return cw_hash_bytes(record->category->key, record->bytes, record->length);
}

static guint64 key_of_category(gconstpointer item, guint number G_GNUC_UNUSED)
{
    const CwRecord *record = item;

    return cw_hash_mix(cw_hash_mix(0, record->category->key), record->track->origin->to_client);
}

static guint64 key_of_bag(gconstpointer item, guint number G_GNUC_UNUSED)
{
    return cw_record_bag(item);
}

static guint64 key_of_trait(gconstpointer item, guint number)
{
    return cw_record_trait(item, number);
}

/* Whether the lists are in step: no record is nearer to its partner's neighbour. */
static gboolean are_in_step(const Rest *rest)
{
    CwRecord *const *left = (CwRecord *const *)rest->left->pdata;
    CwRecord *const *right = (CwRecord *const *)rest->right->pdata;

    if (rest->left->len != rest->right->len)
        return FALSE;
    for (guint i = 0; i < rest->left->len; i++) {
        if (left[i]->category != right[i]->category)
            return FALSE;

        gsize distance = cw_record_distance(left[i], right[i]);
        if (distance * 4 < left[i]->category->spread)
            continue;
        if ((i > 0 && cw_record_distance(left[i], right[i - 1]) < distance) ||
            (i + 1 < rest->right->len && cw_record_distance(left[i], right[i + 1]) < distance))
            return FALSE;
    }
    return TRUE;
}

static void pair_equal(const Rest *rest)
{
    try_matches(rest, cw_join_in_order(rest->left, rest->right, key_of_bytes), ONLY_EQUAL);
}

static gboolean closely_follows(const CwRecord *later, const CwRecord *earlier)
{
    return later->track == earlier->track && later > earlier && later - earlier <= NEARBY;
}

/* Whether the votes have also matched two records just before these, or just after them. */
static gboolean is_corroborated(const Rest *rest, const guint *matches, guint place)
{
    for (guint other = place - MIN(place, NEARBY);
         other <= place + NEARBY && other < rest->left->len; other++) {
        guint first = MIN(place, other);
        guint second = MAX(place, other);

        if (matches[other] != CW_UNMATCHED &&
            closely_follows(rest->left->pdata[second], rest->left->pdata[first]) &&
            closely_follows(rest->right->pdata[matches[second]],
                            rest->right->pdata[matches[first]]))
            return TRUE;
    }
    return FALSE;
}

/* Voting among many is slow, and in vain for captures with nothing in common. A sample tells. */
static gboolean may_correspond(const Rest *rest)
{
    g_autoptr(GPtrArray) sample = g_ptr_array_new();

    if (rest->right->len < 8 * VOTE_SAMPLES)
        return TRUE;
    for (gsize i = 0; i < VOTE_SAMPLES; i++)
        g_ptr_array_add(sample,
                        rest->right->pdata[i / 2 * 2 * rest->right->len / VOTE_SAMPLES + i % 2]);

    g_autofree guint *matches =
        cw_join_by_votes(rest->left, sample, key_of_trait, CW_TRAITS_PER_RECORD);
    for (guint i = 0; i < rest->left->len; i++) {
        const CwRecord *record = rest->left->pdata[i];
        if (matches[i] != CW_UNMATCHED &&
            (is_corroborated(&(Rest){ rest->left, sample }, matches, i) ||
             is_near(record, sample->pdata[matches[i]],
                     cw_record_distance(record, sample->pdata[matches[i]]))))
            return TRUE;
    }
    return FALSE;
}

static void pair_by_votes(const Rest *rest, CwKeyFunction key, guint keys)
{
    guint *matches = cw_join_by_votes(rest->left, rest->right, key, keys);

    for (guint i = 0; i < rest->left->len; i++) {
        if (matches[i] != CW_UNMATCHED && is_corroborated(rest, matches, i))
            try_pair(rest->left->pdata[i], rest->right->pdata[matches[i]], CORROBORATED);
    }
    try_matches(rest, matches, ONLY_NEAR);
}

static void pair_near(const Rest *rest)
{
    if (!are_in_step(rest)) {
        if (may_correspond(rest))
            pair_by_votes(rest, key_of_trait, CW_TRAITS_PER_RECORD);
        /* Apart from the traits, whose true votes its chance ones would cancel. */
        pair_by_votes(rest, key_of_bag, 1);
        return;
    }

    guint *diagonal = g_new(guint, rest->left->len);
    for (guint i = 0; i < rest->left->len; i++)
        diagonal[i] = i;
    try_matches(rest, diagonal, ONLY_NEAR);
}

static void pair_in_order(const Rest *rest)
{
    /* What follows a pair on both sides goes together, whatever was inserted before it. */
    for (guint i = 0; i < rest->left->len; i++) {
        CwRecord *record = rest->left->pdata[i];
        const CwRecord *before = neighbour(record, -1);
        if (before && before->partner && neighbour(before->partner, 1) &&
            !before->partner[1].partner)
            try_pair(record, before->partner + 1, UNLESS_OUTLIER);
    }
    drop_paired(rest->left);
    drop_paired(rest->right);
    try_matches(rest, cw_join_in_order(rest->left, rest->right, key_of_category), UNLESS_OUTLIER);
}

static void add_unpaired(CwRecord *record, gpointer list)
{
    if (!record->partner)
        g_ptr_array_add(list, record);
}

static void list_unpaired(const CwTrack *track, GPtrArray *list)
{
    g_ptr_array_set_size(list, 0);
    for (guint i = 0; i < track->records->len; i++)
        add_unpaired(&g_array_index(track->records, CwRecord, i), list);
}

/* Most records of most captures are paired here, at the cost of comparing their bytes. */
static void pair_by_position(const CwTrack *left, const CwTrack *right)
{
    for (guint i = 0; i < MIN(left->records->len, right->records->len); i++)
        try_pair(&g_array_index(left->records, CwRecord, i),
                 &g_array_index(right->records, CwRecord, i), ONLY_EQUAL);
}

static void within_streams(const CwCorpus *corpus, void (*pair)(const Rest *rest))
{
    const GPtrArray *dialogues = corpus->captures[0].dialogues;
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_autoptr(GPtrArray) right = g_ptr_array_new();

    for (guint i = 0; i < 2 * dialogues->len; i++) {
        const CwDialogue *dialogue = dialogues->pdata[i / 2];
        const CwTrack *track = dialogue->tracks[i % 2];
        const CwTrack *other = dialogue->partner ? dialogue->partner->tracks[i % 2] : NULL;
        if (!track || !other)
            continue;
        if (pair == pair_equal)
            pair_by_position(track, other);
        list_unpaired(track, left);
        list_unpaired(other, right);
        if (left->len > 0 && right->len > 0)
            pair(&(Rest){ left, right });
    }
}

static void across_streams(const CwCorpus *corpus, void (*pair)(const Rest *rest))
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_autoptr(GPtrArray) right = g_ptr_array_new();

    cw_corpus_each(corpus, 0, add_unpaired, left);
    cw_corpus_each(corpus, 1, add_unpaired, right);
    if (left->len > 0 && right->len > 0)
        pair(&(Rest){ left, right });
}

typedef struct {
    const CwRecord *last;
    guint count;
    gsize distances[SPREAD_SAMPLES], commons[SPREAD_SAMPLES]; /* each in order */
} Spread;

static void insert_sorted(gsize *numbers, guint count, gsize number)
{
    for (; count > 0 && numbers[count - 1] > number; count--)
        numbers[count] = numbers[count - 1];
    numbers[count] = number;
}

static void sample_spread(CwRecord *record, gpointer spreads)
{
    Spread *spread = g_hash_table_lookup(spreads, record->category);

    if (record->category->counts[0] < 2)
        return;
    if (!spread) {
        spread = g_new0(Spread, 1);
        g_hash_table_insert(spreads, record->category, spread);
    } else if (spread->count < SPREAD_SAMPLES) {
        gsize distance = cw_record_distance(spread->last, record);
        insert_sorted(spread->distances, spread->count, distance);
        insert_sorted(spread->commons, spread->count++, in_common(spread->last, record, distance));
        record->category->spread = spread->distances[spread->count / 2];
        record->category->kinship = spread->commons[spread->count * 9 / 10];
    }
    spread->last = record;
}

static gboolean all_are_paired(const CwCorpus *corpus)
{
    guint64 pairs = 0;

    for (guint i = 0; i < corpus->categories->len; i++)
        pairs += ((const CwCategory *)corpus->categories->pdata[i])->near;
    return pairs == MIN(corpus->captures[0].records, corpus->captures[1].records);
}

void cw_pair_records(CwCorpus *corpus)
{
    static void (*const rounds[])(const Rest *rest) = { pair_equal, pair_near, pair_in_order };
    g_autoptr(GHashTable) spreads = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    cw_dialogues_pair(corpus);
    for (gsize round = 0; round < G_N_ELEMENTS(rounds) && !all_are_paired(corpus); round++) {
        if (rounds[round] == pair_near)
            cw_corpus_each(corpus, 0, sample_spread, spreads);
        within_streams(corpus, rounds[round]);
        if (!all_are_paired(corpus))
            across_streams(corpus, rounds[round]);
    }
}
