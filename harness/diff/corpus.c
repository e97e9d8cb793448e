#include "diff/corpus.h"

#include "capture/capture.h"
#include "framing/reader.h"

/* Keys of the categories that have no id. Ids and messages are told apart in the lowest bits. */
enum { KEY_ID, KEY_MESSAGE, KEY_FRAME, KEY_STREAM, KEY_BITS = 2 };

typedef struct {
    CwCorpus *corpus;
    guint capture;
    const CwCorpusSource *source;
    GHashTable *dialogues; /* by connection */
    CwCategory *last;
} Loader;

static void free_track(CwTrack *track)
{
    g_string_free(track->bytes, TRUE);
    g_array_unref(track->records);
    g_clear_pointer(&track->marks, g_array_unref);
    cw_origin_unref(track->origin);
    g_free(track);
}

static void free_dialogue(gpointer pointer)
{
    CwDialogue *dialogue = pointer;

    g_clear_pointer(&dialogue->tracks[0], free_track);
    g_clear_pointer(&dialogue->tracks[1], free_track);
    g_free(dialogue);
}

static void free_category(gpointer pointer)
{
    CwCategory *category = pointer;

    g_free(category->name);
    g_free(category);
}

static char *name_category(guint64 key, const CwFrame *frame)
{
    if (frame->message)
        return g_strdup(frame->message->name);
    if (frame->has_id)
        return g_strdup_printf("id %" G_GINT64_FORMAT, frame->id);
    return g_strdup(key == KEY_STREAM ? "stream" : "frame");
}

static CwCategory *find_category(Loader *loader, const CwFrame *frame, gboolean whole)
{
    guint64 key = whole ? KEY_STREAM : KEY_FRAME;

    if (frame->message)
        key = (guint64)frame->message->index << KEY_BITS | KEY_MESSAGE;
    else if (frame->has_id)
        key = (guint64)frame->id << KEY_BITS | KEY_ID;
    if (!loader->last || loader->last->key != key)
        loader->last = g_hash_table_lookup(loader->corpus->by_key, &key);
    if (!loader->last) {
        loader->last = g_new(CwCategory, 1);
        *loader->last = (CwCategory){
            .name = name_category(key, frame), .message = frame->message, .whole = whole, .key = key
        };
        g_ptr_array_add(loader->corpus->categories, loader->last);
        g_hash_table_insert(loader->corpus->by_key, &loader->last->key, loader->last);
    }
    return loader->last;
}

static CwTrack *add_track(Loader *loader, CwOrigin *origin)
{
    guint64 key = origin->connection * 2 + origin->transport;
    CwDialogue *dialogue = g_hash_table_lookup(loader->dialogues, &key);

    /* Two streams can both seem to go one way, if the handshake comes between their starts. */
    if (!dialogue || dialogue->tracks[origin->to_client]) {
        dialogue = g_new0(CwDialogue, 1);
        g_ptr_array_add(loader->corpus->captures[loader->capture].dialogues, dialogue);
        g_hash_table_insert(loader->dialogues, g_memdup2(&key, sizeof key), dialogue);
    }

    CwTrack *track = g_new0(CwTrack, 1);
    track->bytes = g_string_new(NULL);
    track->records = g_array_new(FALSE, FALSE, sizeof(CwRecord));
    track->origin = cw_origin_ref(origin);
    dialogue->tracks[origin->to_client] = track;
    return track;
}

static void add_record(Loader *loader, CwTrack *track, const CwFrame *frame, gboolean whole)
{
    CwRecord record = { .length = frame->length,
                        .packet = frame->packet & (G_MAXUINT64 >> 2),
                        .damaged = frame->damaged,
                        .category = find_category(loader, frame, whole),
                        .track = track };

    g_string_append_len(track->bytes, (const char *)frame->bytes, (gssize)frame->length);
    g_array_append_val(track->records, record);
    record.category->counts[loader->capture]++;
    loader->corpus->captures[loader->capture].records++;
}

static gboolean take_frame(gpointer data, const CwFrame *frame)
{
    Loader *loader = data;
    const CwCorpusSource *source = loader->source;

    if (source->wants && !source->wants(source->data, frame->message))
        return TRUE;
    if (!frame->origin->data)
        frame->origin->data = add_track(loader, frame->origin);
    add_record(loader, frame->origin->data, frame, FALSE);
    return TRUE;
}

static void take_unframed(gpointer data, CwOrigin *origin, const CwChunk *chunk)
{
    CwTrack *track = origin->data;

    if (!track) {
        track = origin->data = add_track(data, origin);
        track->marks = g_array_new(FALSE, FALSE, sizeof(CwTrackMark));
        add_record(data, track, &(CwFrame){ .packet = chunk->packet }, TRUE);
    }
    if (track->cut)
        return;
    g_string_append_len(track->bytes, (const char *)chunk->bytes, (gssize)chunk->length);
    g_array_append_val(track->marks, ((CwTrackMark){ track->bytes->len, chunk->packet }));
    g_array_index(track->records, CwRecord, 0).length = track->bytes->len;
    track->cut = chunk->missing > 0;
}

/* A track's bytes move while it grows, so records point into them only afterwards. */
static void point_at_bytes(CwRecord *record, gpointer data)
{
    CwTrack *track = record->track;

    track->cut |= ((const CwLoaded *)data)->lossy && record->category->whole;
    record->bytes = record == &g_array_index(track->records, CwRecord, 0)
                        ? (const guint8 *)track->bytes->str
                        : record[-1].bytes + record[-1].length;
}

static gboolean load(CwCorpus *corpus, guint capture, const char *path,
                     const CwCorpusSource *source, CwResult *result)
{
    g_autoptr(GHashTable) dialogues =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Loader loader = { corpus, capture, source, dialogues, NULL };
    CwFrameSink sink = { .frame = take_frame,
                         .unframed = take_unframed,
                         .data = &loader,
                         .progress = source->progress,
                         .takes_unknown = true,
                         .takes_repaired = true };
    guint64 troubles = result->problems->len + result->counts.skipped;

    if (!cw_frames_read(path, source->traffic, source->cluster, &sink, result))
        return FALSE;
    corpus->captures[capture].lossy = result->problems->len + result->counts.skipped > troubles;
    cw_corpus_each(corpus, capture, point_at_bytes, &corpus->captures[capture]);
    return TRUE;
}

CwCorpus *cw_corpus_load(const char *const paths[2], const CwCorpusSource *source, CwResult *result)
{
    g_autoptr(CwCorpus) corpus = g_new0(CwCorpus, 1);

    corpus->categories = g_ptr_array_new_with_free_func(free_category);
    corpus->by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint capture = 0; capture < 2; capture++) {
        corpus->captures[capture].name = cw_capture_name(paths[capture]);
        corpus->captures[capture].dialogues = g_ptr_array_new_with_free_func(free_dialogue);
    }
    if (!load(corpus, 0, paths[0], source, result) || !load(corpus, 1, paths[1], source, result))
        return NULL;
    return g_steal_pointer(&corpus);
}

void cw_corpus_free(CwCorpus *corpus)
{
    g_ptr_array_unref(corpus->captures[0].dialogues);
    g_ptr_array_unref(corpus->captures[1].dialogues);
    g_hash_table_unref(corpus->by_key);
    g_ptr_array_unref(corpus->categories);
    g_free(corpus);
}

void cw_corpus_each(const CwCorpus *corpus, guint capture,
                    void (*function)(CwRecord *record, gpointer data), gpointer data)
{
    const GPtrArray *dialogues = corpus->captures[capture].dialogues;

    for (guint i = 0; i < 2 * dialogues->len; i++) {
        const CwDialogue *dialogue = g_ptr_array_index(dialogues, i / 2);
        const CwTrack *track = dialogue->tracks[i % 2];
        for (guint place = 0; track && place < track->records->len; place++)
            function(&g_array_index(track->records, CwRecord, place), data);
    }
}

guint64 cw_record_packet(const CwRecord *record, gsize offset)
{
    const GArray *marks = record->track->marks;
    guint64 packet = record->packet;

    for (guint i = 0; marks && i < marks->len; i++) {
        packet = g_array_index(marks, CwTrackMark, i).packet;
        if (g_array_index(marks, CwTrackMark, i).end > offset)
            break;
    }
    return packet;
}
