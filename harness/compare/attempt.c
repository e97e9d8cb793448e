#include "compare/attempt.h"

#include "peer/death.h"

#include <string.h>

/* In place of the number of a repeat: the trial's own answer. */
enum { GUARDED = -1, UNGUARDED = -2 };

static void ask_attempts(CwLab *lab, GArray *attempts, guint32 flags, int repeat)
{
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(CwQuestion));

    for (guint i = 0; i < attempts->len; i++) {
        CwAttempt *attempt = &g_array_index(attempts, CwAttempt, i);
        CwQuestion question = { CW_OP_ENCODE | flags, attempt->flat, attempt->again,
                                attempt->trial->encodings, attempt->trial->varied };

        if (attempt->again == 0)
            continue;
        if (repeat >= 0 && !attempt->repeats[repeat])
            attempt->repeats[repeat] = cw_answers_new(lab);
        if (repeat >= 0)
            question.answers = attempt->repeats[repeat];
        attempt->unguarded |= repeat == UNGUARDED;
        /* A guard moves the objects, so that an address on the wire follows the fill and is stale.
         */
        if (lab->guard && attempt->trial->generated && !attempt->unguarded && flags == CW_FILL_ZERO)
            question.operation |= CW_GUARD;
        g_array_append_val(questions, question);
    }
    cw_lab_ask(lab, questions);
}

static CwPeerSet died_at(const CwTrial *trial, enum cw_site site, guint32 *detail)
{
    CwPeerSet found = 0;

    CW_EACH_PEER (peer, trial->holders) {
        if (trial->encodings[peer].outcome != CW_DIED)
            continue;

        CwDeath death = cw_death_read(trial->encodings[peer].payload);
        if (death.site == site) {
            found |= cw_peer_bit(peer);
            *detail = death.detail;
        }
    }
    return found;
}

/*
 * A generated value can break a rule that no type states: a pointer that is never null, or a
 * count of more than there is. If every encoder dies of that, it is outside the codec's domain.
 * Returns the peers that only the guard killed.
 */
static CwPeerSet excuse_deaths(CwLab *lab, CwTrial *trial)
{
    guint32 node = 0;
    CwPeerSet answered =
        trial->holders & ~cw_answers_with(trial->encodings, trial->holders, CW_NOT_RUN);
    CwPeerSet dead = cw_answers_with(trial->encodings, answered, CW_DIED);
    gboolean at_null = died_at(trial, CW_SITE_NULL, &node) != 0;
    CwPeerSet guarded = died_at(trial, CW_SITE_GUARD, &node);

    gboolean doubtful = trial->doubtful || (at_null && lab->message->shape->has_unfollowed);

    /* Some C libraries survive a null string by chance, so there the pivot's death is enough. */
    if (!trial->generated || dead == 0 ||
        (dead != answered &&
         !(doubtful && at_null && cw_peer_in(dead, cw_trial_pivot(lab, trial)))))
        return guarded;
    if (guarded != 0 && node < lab->cluster->nodes->len) {
        CwShape *overrun = lab->cluster->nodes->pdata[node];

        /* Running past the message itself is the doing of a number that counts one of its arrays.
         */
        if (!overrun->parent)
            overrun = trial->varied && trial->varied->kind == CW_SHAPE_INTEGER &&
                              !trial->varied->stray_count
                          ? (CwShape *)trial->varied
                          : NULL;
        if (!lab->overrun)
            lab->overrun = overrun;
    } else if (doubtful) {
        lab->needs_pointers |= at_null;
    } else {
        return guarded;
    }
    CW_EACH_PEER (peer, answered)
        trial->encodings[peer].outcome = CW_REFUSED;
    return 0;
}

static gboolean same_answer(const CwAnswer *left, const CwAnswer *right)
{
    return left->outcome == right->outcome &&
           (left->outcome != CW_ACCEPTED || g_bytes_equal(left->payload, right->payload));
}

/* Marks each byte of `wire` that `other` does not have. */
static void mark_changes(guint8 *marks, GBytes *wire, const CwAnswer *other, CwByteMark mark)
{
    gsize length = 0;
    gsize other_length = 0;
    const guint8 *bytes = g_bytes_get_data(wire, &length);
    const guint8 *others =
        other->outcome == CW_ACCEPTED ? g_bytes_get_data(other->payload, &other_length) : NULL;

    for (gsize i = 0; i < length; i++)
        if (i >= other_length || bytes[i] != others[i] ||
            (i + 1 == length && other_length > length))
            marks[i] |= (guint8)mark;
}

/* Bytes that follow the fill are stale. Those that change under one fill are a counter or clock. */
static void mark_bytes(CwLab *lab, const CwAttempt *attempt, guint peer)
{
    CwTrial *trial = attempt->trial;
    CwAnswer *first = &attempt->repeats[0][peer];
    const CwAnswer *noisy = &attempt->repeats[1][peer];

    if (first->outcome != CW_ACCEPTED)
        return;

    gsize length = g_bytes_get_size(first->payload);
    guint8 *marks = trial->marks[peer] = g_malloc0(length + 1);
    mark_changes(marks, first->payload, noisy, CW_BYTE_STALE);
    for (guint i = 2; i < 2 * CW_REPEATS; i++) {
        const CwAnswer *model = i % 2 ? noisy : first;

        if (model->outcome == CW_ACCEPTED && g_bytes_get_size(model->payload) == length)
            mark_changes(marks, model->payload, &attempt->repeats[i][peer], CW_BYTE_VOLATILE);
    }
    for (gsize i = 0; i < length; i++) {
        if (marks[i] & CW_BYTE_VOLATILE) {
            marks[i] = CW_BYTE_VOLATILE;
            lab->is_volatile = TRUE;
        }
    }
    /* A clock that ticked once, between the first encoding and these. */
    lab->is_volatile |=
        !memchr(marks, CW_BYTE_STALE, length) && !same_answer(first, &trial->encodings[peer]);
    g_bytes_unref(trial->encodings[peer].payload);
    trial->encodings[peer].payload = g_bytes_ref(first->payload);
}

/* A hole that one compiler leaves stale, another may fill with what a register held. */
static void spread_marks(CwTrial *trial, CwPeerSet marked)
{
    CW_EACH_PEER (source, marked) {
        CW_EACH_PEER (peer, trial->holders) {
            GBytes *wire = cw_trial_wire(trial, peer);

            if (!trial->marks[source] || !wire ||
                g_bytes_get_size(wire) != g_bytes_get_size(cw_trial_wire(trial, source)))
                continue;
            if (!trial->marks[peer])
                trial->marks[peer] = g_malloc0(g_bytes_get_size(wire) + 1);
            for (gsize i = 0; i < g_bytes_get_size(wire); i++)
                trial->marks[peer][i] |= trial->marks[source][i] ? CW_BYTE_MASKED : 0;
        }
    }
}

void cw_attempts_encode(CwLab *lab, GArray *attempts)
{
    CwAttempt *all = (CwAttempt *)(gpointer)attempts->data;

    ask_attempts(lab, attempts, CW_FILL_ZERO, GUARDED);
    for (guint i = 0; i < attempts->len; i++)
        all[i].again = excuse_deaths(lab, all[i].trial);
    ask_attempts(lab, attempts, CW_FILL_ZERO, UNGUARDED);

    for (guint i = 0; i < attempts->len; i++)
        all[i].again = cw_answers_with(all[i].trial->encodings, all[i].trial->holders, CW_ACCEPTED);
    ask_attempts(lab, attempts, CW_FILL_NOISE, 1);
    for (guint i = 0; i < attempts->len; i++)
        CW_EACH_PEER (peer, all[i].again)
            if (same_answer(&all[i].trial->encodings[peer], &all[i].repeats[1][peer]))
                all[i].again &= ~cw_peer_bit(peer);

    for (int repeat = 0; repeat < 2 * CW_REPEATS; repeat++)
        ask_attempts(lab, attempts, repeat % 2 ? CW_FILL_NOISE : CW_FILL_ZERO, repeat);
    for (guint i = 0; i < attempts->len; i++) {
        CW_EACH_PEER (peer, all[i].again)
            mark_bytes(lab, &all[i], peer);
        spread_marks(all[i].trial, all[i].again);
    }
}

void cw_attempt_clear(CwAttempt *attempt)
{
    g_bytes_unref(attempt->flat);
    for (guint i = 0; i < 2 * CW_REPEATS; i++)
        if (attempt->repeats[i])
            cw_answers_free(attempt->repeats[i], attempt->trial->peer_count);
}
