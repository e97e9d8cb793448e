#include "framing/cutter.h"

#include "framing/footing.h"
#include "framing/misframed.h"

enum {
    MAX_BUFFERED = 2 * CW_MAX_MESSAGE,
    MAX_PREFIX = 4,
    MAX_SPARE = 1024 * 1024,
    /* Above this many bytes, an open question is asked again only once they have grown by half. */
    SMALL_BACKLOG = 16 * 1024,
    /* Where each offset costs a question to the codec, a search ends after this many. */
    MAX_ASKED_OFFSETS = 64 * 1024,
};

typedef enum {
    ON_TRIAL,  /* at a frame's start, but the length field may not be what the suite says */
    STEADY,    /* at a frame's start */
    SEARCHING, /* for one */
    LOST,      /* until the next gap */
} State;

struct CwCutter {
    CwCutting *cutting;
    const CwRuler *ruler;
    CwStream *stream;
    CwOrigin *origin;
    CwBacklog *backlog; /* NULL while it would be empty */
    State state;
    bool at_boundary; /* it is known, not guessed, that a frame starts here */
    bool likely;      /* a search is at the first byte after a gap or of the capture */
    bool tried;       /* the next frame's length field has been on trial */
    bool other_once;  /* `other` holds for the next frame alone */
    bool ending;      /* the stream is over */
    bool disowned;    /* the adapter said so where a frame was only guessed to start */
    CwRuler *other;   /* the sender's faulty length field; or NULL */
    gsize awaited;    /* bytes that the backlog needs before it is worth another look */
    guint64 owed;     /* the rest of a frame that a gap broke */
    guint64 passed;   /* bytes that were no frame, and have not been reported */
    CwSource passed_source;
    GByteArray *record; /* the fragments so far of one that has several; or NULL */
    CwSource record_source;
};

static void start_over(CwCutter *cutter, gboolean at_boundary)
{
    gboolean has_length = cutter->ruler->traffic.framing == CW_FRAMING_LENGTH;

    cutter->at_boundary = at_boundary;
    cutter->likely = !at_boundary;
    cutter->awaited = 0;
    if (has_length && !cutter->other)
        cutter->state = ON_TRIAL;
    else
        cutter->state = at_boundary ? STEADY : SEARCHING;
}

CwCutter *cw_cutter_new(CwCutting *cutting, const CwRuler *ruler, CwStream *stream,
                        CwOrigin *origin)
{
    CwCutter *cutter = g_new0(CwCutter, 1);

    cutter->cutting = cutting;
    cutter->ruler = ruler;
    cutter->stream = stream;
    cutter->origin = origin;
    start_over(cutter, stream->from_start);
    return cutter;
}

void cw_cutter_free(CwCutter *cutter)
{
    cw_origin_unref(cutter->origin);
    g_free(cutter->other);
    g_free(cutter);
}

CwOrigin *cw_cutter_origin(const CwCutter *cutter)
{
    return cutter->origin;
}

const CwRuler *cw_cutter_ruler(const CwCutter *cutter)
{
    return cutter->ruler;
}

static const CwRuler *actual_ruler(const CwCutter *cutter)
{
    return cutter->other ? cutter->other : cutter->ruler;
}

static void note_passed(CwCutter *cutter, gsize length, CwSource source)
{
    if (cutter->passed == 0)
        cutter->passed_source = source;
    cutter->passed += length;
}

static void pass(CwCutter *cutter, gsize length)
{
    if (length == 0)
        return;
    note_passed(cutter, length, cw_backlog_source(cutter->backlog, 1));
    cw_backlog_take(cutter->backlog, length);
    cutter->likely = false;
}

static void report_passed(CwCutter *cutter)
{
    CwCutting *cutting = cutter->cutting;
    const CwCutter *reverse = cutter->stream->connection->streams[!cutter->stream->direction].data;

    if (cutter->record) {
        note_passed(cutter, cutter->record->len, cutter->record_source);
        g_clear_pointer(&cutter->record, g_byte_array_unref);
    }
    if (cutter->passed == 0)
        return;
    cw_sorter_flush(cutting->sorter);
    /* An answer may be too short to tell anything by itself. */
    if (reverse && reverse->origin->foreign && !cutter->origin->recognised)
        cw_sorter_disown(cutting->sorter, cutter->origin);
    if (!cutter->origin->foreign) {
        cutting->result->counts.skipped++;
        cw_losses_add(cutting->losses, CW_LOSS_FRAMING, cutter->passed_source.packet,
                      cutter->stream, "%" G_GUINT64_FORMAT " bytes are no whole message",
                      cutter->passed);
    }
    cutter->passed = 0;
}

/* Adds a fragment to its record. Returns the record, as one fragment, if it was the last. */
static GByteArray *join_fragment(CwCutter *cutter, CwFrame *frame, guint64 mark)
{
    const CwTraffic *traffic = &cutter->ruler->traffic;
    gsize header = cutter->record ? cw_field_end(&traffic->length) : 0;

    if (!cutter->record) {
        cutter->record = g_byte_array_new();
        cutter->record_source.damaged = false;
    }
    g_byte_array_append(cutter->record, frame->bytes + header, (guint)(frame->length - header));
    cutter->record_source.packet = frame->packet;
    frame->damaged = cutter->record_source.damaged |= frame->damaged;
    if (cutter->record->len > CW_MAX_MESSAGE)
        report_passed(cutter);
    if (!cutter->record || !(mark & traffic->length_last))
        return NULL;
    cw_ruler_write_length(cutter->ruler, cutter->record, mark);
    return g_steal_pointer(&cutter->record);
}

static void hand_on(CwCutter *cutter, const CwRuler *ruler, CwFrame *frame)
{
    const CwTraffic *traffic = &cutter->ruler->traffic;
    guint64 mark = traffic->length_last ? cw_field_raw(&traffic->length, frame->bytes) : 0;
    g_autoptr(GByteArray) record = NULL;

    if (traffic->length_last && (cutter->record || !(mark & traffic->length_last))) {
        record = join_fragment(cutter, frame, mark);
        if (!record)
            return;
        frame->bytes = record->data;
        frame->length = record->len;
    }
    frame->has_id = cw_ruler_id(ruler, frame->bytes, frame->length, &frame->id);
    cw_sorter_add(cutter->cutting->sorter, traffic, frame);
}

static void hand_on_misframed(CwCutter *cutter, CwFrame *frame)
{
    CwCutting *cutting = cutter->cutting;

    if (cutter->origin->frames == 0 && cutter->origin->transport == CW_TRANSPORT_TCP &&
        cw_sorter_is_foreign(cutting->sorter, cutter->origin, frame->bytes, frame->length))
        return;
    if (frame->damaged && cutter->other_once)
        cw_misframed_report_damage(cutting->result, cutting->name, cutter->origin, frame->packet);
    else
        cw_misframed_report_length(cutting->result, cutting->name, frame, cutter->ruler,
                                   cutter->other);
    if (cutting->takes_repaired) {
        g_autoptr(GByteArray) repaired = cw_misframed_repair(frame, cutter->ruler, cutter->other);
        CwRuler identifier = *cutter->ruler;
        identifier.traffic.id.little_endian = cutter->other->traffic.id.little_endian;
        frame->bytes = repaired->data;
        frame->length = repaired->len;
        hand_on(cutter, &identifier, frame);
    } else {
        cutter->origin->frames++;
        cutting->result->counts.skipped++;
    }
    if (cutter->other_once)
        g_clear_pointer(&cutter->other, g_free);
}

static void cut_frame(CwCutter *cutter, const CwUncut *uncut, gsize length, CwMessage *message)
{
    CwSource source = cw_backlog_take(cutter->backlog, length);
    CwFrame frame = { .bytes = uncut->bytes,
                      .length = length,
                      .message = message,
                      .damaged = source.damaged,
                      .packet = source.packet,
                      .origin = cutter->origin };

    cutter->tried = false;
    cutter->cutting->longest = MAX(cutter->cutting->longest, length);
    if (cutter->other)
        hand_on_misframed(cutter, &frame);
    else
        hand_on(cutter, cutter->ruler, &frame);
}

/* Returns FALSE, for the steps below to pass on. */
static gboolean await_more(CwCutter *cutter, const CwUncut *uncut)
{
    cutter->awaited = uncut->length + (uncut->length > SMALL_BACKLOG ? uncut->length / 2 : 1);
    return FALSE;
}

static void lose_place(CwCutter *cutter, const CwUncut *uncut, gint64 measure)
{
    CwCutting *cutting = cutter->cutting;
    CwSource source = cw_backlog_source(cutter->backlog, 1);

    if (measure == CW_MEASURE_FOREIGN) {
        cw_sorter_flush(cutting->sorter);
        cw_sorter_disown(cutting->sorter, cutter->origin);
    }
    if (cutter->origin->foreign ||
        (measure == CW_MEASURE_FOREIGN && cutter->origin->transport == CW_TRANSPORT_UDP) ||
        cw_sorter_is_foreign(cutting->sorter, cutter->origin, uncut->bytes, uncut->length)) {
        cw_backlog_take(cutter->backlog, uncut->length);
        return;
    }
    if (cutter->ruler->traffic.framing == CW_FRAMING_LENGTH)
        cw_losses_add(cutting->losses, CW_LOSS_FRAMING, source.packet, cutter->stream,
                      "a length field is impossible, or above the limit of %d MiB",
                      CW_MAX_MESSAGE >> 20);
    if (source.damaged)
        cw_misframed_report_damage(cutting->result, cutting->name, cutter->origin, source.packet);
    pass(cutter, 1);
    cutter->state = SEARCHING;
}

/* A damaged length can reach past the stream's end, over messages that a decoder can vouch for. */
static gboolean swallows_the_rest(const CwCutter *cutter, const CwUncut *uncut)
{
    return cutter->ending && cutter->origin->recognised && cutter->ruler->traffic.id.size > 0 &&
           cutter->ruler->traffic.framing == CW_FRAMING_LENGTH &&
           uncut->length > 2 * cutter->cutting->longest;
}

/* Each step returns FALSE when it needs more bytes. */
static gboolean step_steady(CwCutter *cutter, const CwUncut *uncut)
{
    CwMessage *message;
    gint64 length = cw_ruler_measure(actual_ruler(cutter), uncut, CW_MAX_MESSAGE, &message);

    if (length > 0 && (gsize)length <= uncut->length) {
        cut_frame(cutter, uncut, (gsize)length, message);
        return TRUE;
    }
    if ((length < 0 || length > CW_SUSPECT_LENGTH) && !cutter->tried && !cutter->other) {
        cutter->tried = true;
        start_over(cutter, TRUE);
        return TRUE;
    }
    if (length < 0 || swallows_the_rest(cutter, uncut)) {
        lose_place(cutter, uncut, length);
        return TRUE;
    }
    if (length == CW_MEASURE_MORE)
        return await_more(cutter, uncut);
    cutter->awaited = (gsize)length;
    return FALSE;
}

static gboolean step_on_trial(CwCutter *cutter, const CwUncut *uncut)
{
    CwRuler other;
    CwLengthVerdict verdict =
        cw_footing_judge_length(cutter->ruler, uncut, cutter->at_boundary, &other);

    if (verdict == CW_LENGTH_UNDECIDED)
        return await_more(cutter, uncut);
    cutter->tried = true;
    if (verdict == CW_LENGTH_AS_STATED) {
        cutter->state = cutter->at_boundary ? STEADY : SEARCHING;
        return TRUE;
    }
    cutter->other = g_memdup2(&other, sizeof other);
    cutter->other_once = verdict == CW_LENGTH_OTHER_ONCE;
    cutter->state = STEADY;
    return TRUE;
}

static gboolean step_searching(CwCutter *cutter, const CwUncut *uncut)
{
    const CwRuler *ruler = actual_ruler(cutter);
    CwMessage *message;

    if (cutter->likely && cutter->origin->frames == 0 && cw_oracle_cluster(ruler->oracle))
        cutter->disowned =
            cw_ruler_asks(ruler)
                ? cw_ruler_measure(ruler, uncut, SMALL_BACKLOG, &message) == CW_MEASURE_FOREIGN
                : cw_oracle_disowns(ruler->oracle, uncut->bytes, uncut->length);

    CwFooting footing = cw_footing_find(ruler, uncut, cutter->likely, cutter->cutting->longest);
    pass(cutter, footing.passed);
    if (footing.found) {
        cutter->disowned = false;
        report_passed(cutter);
        cutter->state = STEADY;
    } else if (cw_ruler_asks(ruler) && cutter->passed > MAX_ASKED_OFFSETS) {
        cutter->state = LOST;
    }
    return footing.found || footing.passed > 0 || await_more(cutter, uncut);
}

static gboolean step(CwCutter *cutter, const CwUncut *uncut)
{
    if (cutter->origin->foreign) {
        cw_backlog_take(cutter->backlog, uncut->length);
        return TRUE;
    }
    switch (cutter->state) {
    case STEADY:
        return step_steady(cutter, uncut);
    case ON_TRIAL:
        return step_on_trial(cutter, uncut);
    case SEARCHING:
        return step_searching(cutter, uncut);
    default:
        pass(cutter, uncut->length);
        return TRUE;
    }
}

static void release_backlog(CwCutter *cutter)
{
    CwCutting *cutting = cutter->cutting;

    if (!cutting->spare && cutter->backlog->bytes->len <= MAX_SPARE)
        cutting->spare = g_steal_pointer(&cutter->backlog);
    g_clear_pointer(&cutter->backlog, cw_backlog_free);
}

/* Cuts all that can be cut. With `final`, the rest is passed over. */
static void run(CwCutter *cutter, gboolean final)
{
    CwBacklog *backlog = cutter->backlog;
    CwUncut uncut = { .final = final };

    if (!backlog || (!final && cw_backlog_length(backlog) < cutter->awaited))
        return;
    cutter->cutting->buffered -= cw_backlog_length(backlog);
    cutter->awaited = 0;
    cw_oracle_forget(cutter->ruler->oracle);
    do {
        uncut.bytes = cw_backlog_bytes(backlog);
        uncut.length = cw_backlog_length(backlog);
    } while (uncut.length > 0 && step(cutter, &uncut));

    if (final && uncut.length > 0) {
        CwMessage *message;
        gint64 length = cw_ruler_measure(actual_ruler(cutter), &uncut, SMALL_BACKLOG, &message);
        if (cutter->state == STEADY && length > (gint64)uncut.length)
            cutter->owed = (guint64)length - uncut.length;
        if (cw_sorter_is_foreign(cutter->cutting->sorter, cutter->origin, uncut.bytes,
                                 uncut.length))
            cw_backlog_take(backlog, uncut.length);
        else
            pass(cutter, uncut.length);
    }
    cutter->cutting->buffered += cw_backlog_length(backlog);
    if (cw_backlog_length(backlog) == 0)
        release_backlog(cutter);
}

static void append(CwCutter *cutter, CwChunk chunk)
{
    CwCutting *cutting = cutter->cutting;
    gsize owed = MIN(cutter->owed, chunk.length);

    if (owed > 0) {
        note_passed(cutter, owed, (CwSource){ .packet = chunk.packet });
        chunk.bytes += owed;
        chunk.length -= owed;
        cutter->owed -= owed;
        if (cutter->owed == 0)
            report_passed(cutter);
    }
    if (chunk.length == 0)
        return;
    if (!cutter->backlog)
        cutter->backlog = cutting->spare ? g_steal_pointer(&cutting->spare) : cw_backlog_new();
    cw_backlog_append(cutter->backlog, &chunk);
    cutting->buffered += chunk.length;
}

/* A gap that ends inside the frame that it began in, or among frames of one size, loses no place.
 */
static void cross_gap(CwCutter *cutter, guint64 missing)
{
    const CwTraffic *traffic = &cutter->ruler->traffic;

    run(cutter, TRUE);
    gboolean had_place = cutter->state == STEADY && (cutter->owed > 0 || cutter->passed == 0);
    if (cutter->passed == 0 && !cutter->record && !cutter->origin->foreign)
        cutter->cutting->result->counts.skipped++;
    if (had_place && missing <= cutter->owed) {
        cutter->owed -= missing;
    } else if (had_place && traffic->framing == CW_FRAMING_FIXED) {
        cutter->owed = (traffic->fixed_size - (missing - cutter->owed) % traffic->fixed_size) %
                       traffic->fixed_size;
    } else {
        cutter->owed = 0;
        cutter->state = SEARCHING;
        /* Without a codec to ask, the tail of a line would pass for a whole one. */
        cutter->likely = traffic->framing != CW_FRAMING_DELIMITER;
    }
    cutter->awaited = 0;
    if (cutter->owed == 0)
        report_passed(cutter);
}

static void add_datagram(CwCutter *cutter, const CwChunk *chunk)
{
    g_clear_pointer(&cutter->other, g_free);
    start_over(cutter, TRUE);
    if (chunk->missing > 0 && cutter->ruler->traffic.framing == CW_FRAMING_DATAGRAM) {
        cutter->cutting->result->counts.skipped++;
        return;
    }
    append(cutter, *chunk);
    run(cutter, TRUE);
    cutter->owed = 0;
    report_passed(cutter);
}

void cw_cutter_add(CwCutter *cutter, const CwChunk *chunk)
{
    CwCutting *cutting = cutter->cutting;

    /* On TCP, `datagram` takes each segment for a message. */
    if (cutter->origin->transport == CW_TRANSPORT_UDP ||
        cutter->ruler->traffic.framing == CW_FRAMING_DATAGRAM) {
        add_datagram(cutter, chunk);
        return;
    }
    append(cutter, *chunk);
    run(cutter, FALSE);
    if (chunk->missing > 0)
        cross_gap(cutter, chunk->missing);
    if (cutting->buffered > MAX_BUFFERED && cutter->backlog) {
        cw_losses_add(cutting->losses, CW_LOSS_LIMIT, chunk->packet, cutter->stream,
                      "unfinished messages take more than %d MiB, so this one was dropped",
                      MAX_BUFFERED >> 20);
        cross_gap(cutter, 0);
    }
}

/* A sender that writes a length first may be reset before the rest. No message was then sent. */
static gboolean was_called_off(const CwCutter *cutter)
{
    const CwStream *stream = cutter->stream;

    return stream->connection->reset && stream->from_start && !stream->incomplete &&
           cutter->passed > 0 && cutter->passed <= MAX_PREFIX && !cutter->record;
}

void cw_cutter_end(CwCutter *cutter)
{
    cutter->ending = true;
    run(cutter, TRUE);
    if (was_called_off(cutter)) {
        cutter->passed = 0;
        cutter->cutting->result->counts.ignored++;
        cw_result_add_note(
            cutter->cutting->result,
            "%s: a connection was reset before more than a message's length was sent",
            cutter->cutting->name);
    }
    if (cutter->disowned)
        cw_sorter_disown(cutter->cutting->sorter, cutter->origin);
    report_passed(cutter);
}
