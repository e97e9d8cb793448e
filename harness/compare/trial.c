#include "compare/trial.h"

#include "peer/death.h"
#include "peer/flat.h"

#include <string.h>

enum {
    ROUND_BYTES = 8 * 1024 * 1024,
    REPEATS = 3, /* of both fills, so that a random byte is hardly ever taken for a stale one */
};

static CwPeerSet integer_holders(const CwShape *shape, const CwValue *value, CwPeerSet peers)
{
    CW_EACH_PEER (peer, peers) {
        const CwPlacement *placement = &shape->placements[peer];
        gboolean negative = shape->is_signed && (gint64)value->bits < 0;

        if (placement->present && (cw_shape_held(shape, peer, value->bits) != value->bits ||
                                   (negative && !placement->is_signed)))
            peers &= ~cw_peer_bit(peer);
    }
    return peers;
}

static CwPeerSet find_holders(const CwShape *shape, const CwValue *value, CwPeerSet peers,
                              CwPath *path, CwPath *first)
{
    if (!shape->uneven)
        return peers;
    if (value->kind == CW_VALUE_INTEGER) {
        CwPeerSet holders = integer_holders(shape, value, peers);

        if (holders != peers && first->depth == 0)
            *first = *path;
        return holders;
    }
    path->depth++;
    for (guint32 i = 0; value->kind == CW_VALUE_LIST && i < value->length; i++) {
        path->steps[path->depth - 1] = i;
        peers = find_holders(cw_shape_item(shape, i), value->items[i], peers, path, first);
    }
    path->depth--;
    return peers;
}

CwPeerSet cw_value_holders(const CwShape *shape, const CwValue *value, CwPeerSet peers,
                           CwPath *path)
{
    CwPath walked = { 0 };

    path->depth = 0;
    return find_holders(shape, value, peers, &walked, path);
}

CwTrial *cw_trial_new(const CwLab *lab, CwValue *value, gboolean generated)
{
    CwTrial *trial = g_rc_box_new0(CwTrial);
    CwPath path;

    trial->value = value;
    trial->generated = generated;
    trial->holders = cw_value_holders(lab->message->shape, value, lab->message->encoders, &path);
    trial->peer_count = lab->cluster->peers->len;
    trial->encodings = cw_answers_new(lab);
    trial->marks = g_new0(guint8 *, trial->peer_count);
    trial->readings = g_new0(CwReading *, trial->peer_count);
    return trial;
}

CwTrial *cw_trial_ref(const CwTrial *trial)
{
    return g_rc_box_acquire((CwTrial *)trial);
}

static void clear(gpointer data)
{
    CwTrial *trial = data;

    for (guint peer = 0; peer < trial->peer_count; peer++) {
        g_free(trial->marks[peer]);
        cw_reading_unref(trial->readings[peer]);
    }
    g_free(trial->marks);
    g_free(trial->readings);
    cw_answers_free(trial->encodings, trial->peer_count);
    cw_value_unref(trial->value);
}

void cw_trial_unref(CwTrial *trial)
{
    if (trial)
        g_rc_box_release_full(trial, clear);
}

GPtrArray *cw_trial_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)cw_trial_unref);
}

GBytes *cw_trial_wire(const CwTrial *trial, guint peer)
{
    return trial->encodings[peer].outcome == CW_ACCEPTED ? trial->encodings[peer].payload : NULL;
}

gboolean cw_trial_wires_agree(const CwTrial *trial, guint left, guint right)
{
    GBytes *first = cw_trial_wire(trial, left);
    GBytes *second = cw_trial_wire(trial, right);
    const guint8 *marks = trial->marks[left];

    if (first == second || !first || !second || g_bytes_get_size(first) != g_bytes_get_size(second))
        return first == second;
    if (!marks)
        return g_bytes_equal(first, second);

    const guint8 *one = g_bytes_get_data(first, NULL);
    const guint8 *other = g_bytes_get_data(second, NULL);
    for (gsize i = 0; i < g_bytes_get_size(first); i++)
        if (one[i] != other[i] && !marks[i])
            return FALSE;
    return TRUE;
}

gboolean cw_trial_got_through(const CwTrial *trial, guint peer)
{
    const CwReading *own = trial->readings[peer];

    return own && (!cw_peer_in(own->asked, peer) || own->answers[peer].outcome == CW_ACCEPTED);
}

gboolean cw_trial_is_common(const CwTrial *trial, const CwTrial *base)
{
    return (trial->holders | trial->vouched) == base->holders;
}

guint cw_trial_pivot(const CwLab *lab, const CwTrial *trial)
{
    return cw_peer_in(trial->holders, lab->pivot) || trial->holders == 0
               ? lab->pivot
               : cw_peer_first(trial->holders);
}

/* A trial while it is being encoded. */
typedef struct {
    CwTrial *trial;
    GBytes *flat;
    CwPeerSet again;                /* whom the next step asks */
    CwAnswer *repeats[2 * REPEATS]; /* with zeros and with noise, in turn */
    gboolean unguarded;
} Attempt;

/* In place of the number of a repeat: the trial's own answer. */
enum { GUARDED = -1, UNGUARDED = -2 };

static void ask_attempts(CwLab *lab, GArray *attempts, guint32 flags, int repeat)
{
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(CwQuestion));

    for (guint i = 0; i < attempts->len; i++) {
        Attempt *attempt = &g_array_index(attempts, Attempt, i);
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

        if (overrun->parent && !lab->overrun)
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
static void mark_bytes(CwLab *lab, const Attempt *attempt, guint peer)
{
    CwTrial *trial = attempt->trial;
    CwAnswer *first = &attempt->repeats[0][peer];
    const CwAnswer *noisy = &attempt->repeats[1][peer];

    if (first->outcome != CW_ACCEPTED)
        return;

    gsize length = g_bytes_get_size(first->payload);
    guint8 *marks = trial->marks[peer] = g_malloc0(length + 1);
    mark_changes(marks, first->payload, noisy, CW_BYTE_STALE);
    for (guint i = 2; i < 2 * REPEATS; i++) {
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

static void encode_attempts(CwLab *lab, GArray *attempts)
{
    Attempt *all = (Attempt *)(gpointer)attempts->data;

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

    for (int repeat = 0; repeat < 2 * REPEATS; repeat++)
        ask_attempts(lab, attempts, repeat % 2 ? CW_FILL_NOISE : CW_FILL_ZERO, repeat);
    for (guint i = 0; i < attempts->len; i++) {
        CW_EACH_PEER (peer, all[i].again)
            mark_bytes(lab, &all[i], peer);
        spread_marks(all[i].trial, all[i].again);
    }
}

static void add_readings(CwLab *lab, CwTrial *trial)
{
    guint reference = lab->cluster->reference;

    CW_EACH_PEER (peer, trial->holders) {
        GBytes *wire = cw_trial_wire(trial, peer);

        for (guint other = 0; wire && other < peer && !trial->readings[peer]; other++)
            if (trial->readings[other] && (trial->readings[other]->wire == wire ||
                                           g_bytes_equal(trial->readings[other]->wire, wire)))
                trial->readings[peer] = cw_reading_ref(trial->readings[other]);
        if (wire && !trial->readings[peer])
            trial->readings[peer] = cw_reading_new(lab, wire);
        if (wire) {
            trial->readings[peer]->wanted |= cw_peer_bit(peer);
            trial->readings[peer]->varied = trial->varied;
        }
        if (cw_peer_in(trial->holders, reference) && !cw_trial_wires_agree(trial, reference, peer))
            lab->off_wire |= cw_peer_bit(peer);
    }
}

static void clear_attempt(Attempt *attempt)
{
    g_bytes_unref(attempt->flat);
    for (guint i = 0; i < 2 * REPEATS; i++)
        if (attempt->repeats[i])
            cw_answers_free(attempt->repeats[i], attempt->trial->peer_count);
}

static void read_trials(CwLab *lab, const GPtrArray *trials, CwPeerSet senders, CwPeerSet receivers,
                        gboolean holders_only)
{
    g_autoptr(GPtrArray) readings = g_ptr_array_new();

    for (guint i = 0; i < trials->len; i++) {
        const CwTrial *trial = trials->pdata[i];
        /* A build with no encoder has only others' bytes to decode. */
        CwPeerSet able = holders_only ? trial->holders | ~lab->message->encoders : receivers;

        CW_EACH_PEER (sender, trial->holders) {
            if (!trial->readings[sender])
                continue;
            trial->readings[sender]->wanted |= cw_peer_in(senders, sender) ? receivers & able : 0;
            g_ptr_array_add(readings, trial->readings[sender]);
        }
    }
    cw_readings_run(lab, readings);
}

static void read_own(CwLab *lab, const GPtrArray *trials)
{
    gboolean all = lab->by_value || lab->is_volatile || lab->has_native;

    read_trials(lab, trials, lab->peers, all ? lab->peers : ~lab->message->encoders, TRUE);
}

static void run_attempts(CwLab *lab, GArray *attempts)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new();

    encode_attempts(lab, attempts);
    for (guint i = 0; i < attempts->len; i++) {
        g_ptr_array_add(trials, g_array_index(attempts, Attempt, i).trial);
        add_readings(lab, trials->pdata[i]);
    }
    read_own(lab, trials);
    for (guint i = 0; i < attempts->len; i++) {
        const Attempt *attempt = &g_array_index(attempts, Attempt, i);

        CW_EACH_PEER (peer, attempt->trial->holders)
            if (attempt->trial->readings[peer])
                cw_reading_expect(attempt->trial->readings[peer], attempt->trial->value,
                                  attempt->flat);
    }
    g_array_set_size(attempts, 0);
}

void cw_trials_run(CwLab *lab, const GPtrArray *trials)
{
    g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(Attempt));
    gsize bytes = 0;

    g_array_set_clear_func(attempts, (GDestroyNotify)clear_attempt);
    for (guint i = 0; i < trials->len; i++) {
        CwTrial *trial = trials->pdata[i];

        if (trial->ran)
            continue;

        Attempt attempt = {
            trial, cw_flat_pack(lab->message->shape, trial->value), trial->holders, { NULL }, FALSE
        };
        trial->ran = TRUE;
        lab->generated += trial->generated ? 1 : 0;
        g_array_append_val(attempts, attempt);
        bytes += g_bytes_get_size(attempt.flat);
        if (bytes >= ROUND_BYTES) {
            run_attempts(lab, attempts);
            bytes = 0;
        }
    }
    run_attempts(lab, attempts);
    /* The message may have turned out to be volatile since some of them ran. */
    read_own(lab, trials);
}

void cw_trial_run(CwLab *lab, CwTrial *trial)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();

    g_ptr_array_add(one, trial);
    cw_trials_run(lab, one);
}

void cw_trials_cross(CwLab *lab, const GPtrArray *trials, CwPeerSet senders, CwPeerSet receivers)
{
    gboolean aside = lab->aside;

    lab->aside = TRUE;
    read_trials(lab, trials, senders, receivers, FALSE);
    lab->aside = aside;
}

void cw_trial_cross(CwLab *lab, CwTrial *trial)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();

    g_ptr_array_add(one, trial);
    cw_trials_cross(lab, one, lab->peers, lab->peers);
}
