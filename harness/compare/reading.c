#include "compare/reading.h"

#include "compare/difference.h"
#include "peer/cursor.h"
#include "peer/flat.h"

CwReading *cw_reading_new(const CwLab *lab, GBytes *wire)
{
    CwReading *reading = g_rc_box_new0(CwReading);

    reading->wire = g_bytes_ref(wire);
    reading->shape = lab->message->shape;
    reading->peer_count = lab->cluster->peers->len;
    reading->answers = cw_answers_new(lab);
    reading->values = g_new0(CwValue *, reading->peer_count);
    return reading;
}

CwReading *cw_reading_ref(const CwReading *reading)
{
    return g_rc_box_acquire((CwReading *)reading);
}

static void clear(gpointer data)
{
    CwReading *reading = data;

    for (guint peer = 0; peer < reading->peer_count; peer++)
        cw_value_unref(reading->values[peer]);
    g_free(reading->values);
    cw_answers_free(reading->answers, reading->peer_count);
    g_bytes_unref(reading->wire);
}

void cw_reading_unref(CwReading *reading)
{
    if (reading)
        g_rc_box_release_full(reading, clear);
}

GPtrArray *cw_reading_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)cw_reading_unref);
}

void cw_readings_run(CwLab *lab, const GPtrArray *readings)
{
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(CwQuestion));

    for (guint i = 0; i < readings->len; i++) {
        CwReading *reading = readings->pdata[i];
        CwQuestion question = { CW_OP_DECODE | CW_FILL_ZERO | (lab->salvage ? CW_SALVAGE : 0U),
                                reading->wire,
                                reading->wanted & ~reading->asked & lab->message->decoders,
                                reading->answers, reading->varied };

        reading->asked |= question.peers;
        if (question.peers != 0)
            g_array_append_val(questions, question);
    }
    cw_lab_ask(lab, questions);
}

void cw_reading_run(CwLab *lab, CwReading *reading, CwPeerSet peers)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();

    reading->wanted |= peers;
    g_ptr_array_add(one, reading);
    cw_readings_run(lab, one);
}

static CwCursor payload_of(const CwReading *reading, guint peer)
{
    GBytes *payload = reading->answers[peer].payload;

    return cw_cursor(g_bytes_get_data(payload, NULL), g_bytes_get_size(payload));
}

void cw_reading_expect(CwReading *reading, const CwValue *value, GBytes *flat)
{
    CW_EACH_PEER (peer, reading->asked) {
        CwCursor cursor = reading->answers[peer].outcome == CW_ACCEPTED ? payload_of(reading, peer)
                                                                        : cw_cursor(NULL, 0);

        cw_cursor_word(&cursor);
        if (!reading->values[peer] && !cursor.overrun && cursor.left == g_bytes_get_size(flat) &&
            memcmp(cursor.at, g_bytes_get_data(flat, NULL), cursor.left) == 0)
            reading->values[peer] = cw_value_ref(value);
    }
}

const CwValue *cw_reading_value(const CwReading *reading, guint peer)
{
    if (reading->answers[peer].outcome == CW_ACCEPTED && !reading->values[peer]) {
        CwCursor cursor = payload_of(reading, peer);

        cw_cursor_word(&cursor);
        reading->values[peer] = cw_flat_unpack(reading->shape, peer, cursor.at, cursor.left);
    }
    return reading->values[peer];
}

gsize cw_reading_unread(const CwReading *reading, guint peer)
{
    CwCursor cursor = payload_of(reading, peer);
    gsize length = g_bytes_get_size(reading->wire);
    guint64 consumed = cw_cursor_word(&cursor);

    return length - MIN(consumed, length);
}

gboolean cw_readings_agree(const CwReading *expected, guint pivot, const CwReading *reading,
                           guint peer)
{
    const CwAnswer *left = &expected->answers[pivot];
    const CwAnswer *right = &reading->answers[peer];

    if (left->outcome == CW_NOT_RUN || right->outcome == CW_NOT_RUN)
        return TRUE;
    if (left->outcome != CW_ACCEPTED || right->outcome != CW_ACCEPTED)
        return left->outcome == right->outcome;
    if (cw_reading_unread(expected, pivot) != cw_reading_unread(reading, peer))
        return FALSE;

    CwCursor first = payload_of(expected, pivot);
    CwCursor second = payload_of(reading, peer);
    cw_cursor_word(&first);
    cw_cursor_word(&second);
    if (first.left == second.left &&
        (first.at == second.at || memcmp(first.at, second.at, first.left) == 0))
        return TRUE;
    return cw_values_agree(reading->shape, cw_reading_value(expected, pivot),
                           cw_reading_value(reading, peer), peer);
}
