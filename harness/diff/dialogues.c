#include "diff/dialogues.h"

#include "diff/join.h"
#include "diff/likeness.h"

/* The first and the last record of each track give their traits. */
enum { SAMPLES = 4, TRAITS = SAMPLES * CW_TRAITS_PER_RECORD };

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

static guint64 key_of_trait(gconstpointer item, guint number)
{
    const CwDialogue *dialogue = item;
    guint sample = number % SAMPLES;
    const CwTrack *track = dialogue->tracks[sample % 2];

    if (!track || (sample >= 2 && track->records->len == 1))
        return 0;

    guint place = sample >= 2 ? track->records->len - 1 : 0;
    guint64 trait =
        cw_record_trait(&g_array_index(track->records, CwRecord, place), number / SAMPLES);
    return trait ? cw_hash_mix(trait, track->origin->transport) : 0;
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
    static const CwKeyFunction rounds[] = { key_of_content, key_of_trait, key_of_service,
                                            key_of_categories, key_of_opening };

    for (gsize round = 0; round < G_N_ELEMENTS(rounds); round++) {
        g_autoptr(GPtrArray) left = list_unpaired(corpus->captures[0].dialogues);
        g_autoptr(GPtrArray) right = list_unpaired(corpus->captures[1].dialogues);
        g_autofree guint *matches = rounds[round] == key_of_trait
                                        ? cw_join_by_votes(left, right, key_of_trait, TRAITS)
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
