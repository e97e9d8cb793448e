#include "diff/dialogues.h"

#include "diff/join.h"
#include "diff/likeness.h"

static const CwTrack *opening_track(const CwDialogue *dialogue)
{
    return dialogue->tracks[dialogue->tracks[0] ? 0 : 1];
}

static guint64 key_of_opening(gconstpointer item, guint number G_GNUC_UNUSED)
{
    const CwTrack *track = opening_track(item);

    return cw_hash_mix(cw_hash_mix(track->origin->transport, 2U + track->origin->to_client),
                       g_array_index(track->records, CwRecord, 0).category->key);
}

static guint64 key_of_content(gconstpointer item, guint number G_GNUC_UNUSED)
{
    const CwDialogue *dialogue = item;
    guint64 key = key_of_opening(item, 0);

    for (guint direction = 0; direction < 2; direction++) {
        const CwTrack *track = dialogue->tracks[direction];
        if (track)
            key = cw_hash_bytes(key, (const guint8 *)track->bytes->str, track->bytes->len);
    }
    return key;
}

static guint64 key_of_categories(gconstpointer item, guint number G_GNUC_UNUSED)
{
    const CwDialogue *dialogue = item;
    guint64 key = key_of_opening(item, 0);

    for (guint direction = 0; direction < 2; direction++) {
        const CwTrack *track = dialogue->tracks[direction];
        for (guint i = 0; track && i < track->records->len; i++)
            key = cw_hash_mix(key, g_array_index(track->records, CwRecord, i).category->key);
        key = cw_hash_mix(key, direction);
    }
    return key;
}

/* Without a suite, the server's port is all that tells one protocol from another. */
static guint64 key_of_service(gconstpointer item, guint number G_GNUC_UNUSED)
{
    const CwOrigin *origin = opening_track(item)->origin;

    return cw_hash_mix(key_of_categories(item, 0),
                       origin->to_client ? origin->source.port : origin->destination.port);
}

static guint64 trait_of(const CwDialogue *dialogue, guint number, gboolean last)
{
    const CwTrack *track = dialogue->tracks[number / CW_TRAITS_PER_RECORD];

    if (!track || (last && track->records->len == 1))
        return 0;

    guint64 trait = cw_record_trait(
        &g_array_index(track->records, CwRecord, last ? track->records->len - 1 : 0),
        number % CW_TRAITS_PER_RECORD);
    return trait ? cw_hash_mix(trait, number / CW_TRAITS_PER_RECORD) : 0;
}

static guint64 key_of_first(gconstpointer item, guint number)
{
    return trait_of(item, number, FALSE);
}

static guint64 key_of_last(gconstpointer item, guint number)
{
    return trait_of(item, number, TRUE);
}

static GPtrArray *list_unpaired(const GPtrArray *dialogues)
{
    GPtrArray *unpaired = g_ptr_array_new();

    for (guint i = 0; i < dialogues->len; i++) {
        if (!((const CwDialogue *)dialogues->pdata[i])->partner)
            g_ptr_array_add(unpaired, dialogues->pdata[i]);
    }
    return unpaired;
}

void cw_dialogues_pair(CwCorpus *corpus)
{
    static const CwKeyFunction rounds[] = { key_of_content, key_of_first,      key_of_last,
                                            key_of_service, key_of_categories, key_of_opening };

    for (gsize round = 0; round < G_N_ELEMENTS(rounds); round++) {
        g_autoptr(GPtrArray) left = list_unpaired(corpus->captures[0].dialogues);
        g_autoptr(GPtrArray) right = list_unpaired(corpus->captures[1].dialogues);
        g_autofree guint *matches =
            rounds[round] == key_of_first || rounds[round] == key_of_last
                ? cw_join_by_votes(left, right, rounds[round], 2 * CW_TRAITS_PER_RECORD)
                : cw_join_in_order(left, right, rounds[round]);

        for (guint i = 0; i < left->len; i++) {
            if (matches[i] == CW_UNMATCHED)
                continue;
            CwDialogue *dialogue = left->pdata[i];
            dialogue->partner = right->pdata[matches[i]];
            dialogue->partner->partner = dialogue;
        }
    }
}
