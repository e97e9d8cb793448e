#include "compare/trial.h"

#include "compare/attempt.h"
#include "peer/flat.h"

#include <string.h>

enum { ROUND_BYTES = 8 * 1024 * 1024 };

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

    cw_attempts_encode(lab, attempts);
    for (guint i = 0; i < attempts->len; i++) {
        g_ptr_array_add(trials, g_array_index(attempts, CwAttempt, i).trial);
        add_readings(lab, trials->pdata[i]);
    }
    read_own(lab, trials);
    for (guint i = 0; i < attempts->len; i++) {
        const CwAttempt *attempt = &g_array_index(attempts, CwAttempt, i);

        CW_EACH_PEER (peer, attempt->trial->holders)
            if (attempt->trial->readings[peer])
                cw_reading_expect(attempt->trial->readings[peer], attempt->trial->value,
                                  attempt->flat);
    }
    g_array_set_size(attempts, 0);
}

void cw_trials_run(CwLab *lab, const GPtrArray *trials)
{
    g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(CwAttempt));
    gsize bytes = 0;

    g_array_set_clear_func(attempts, (GDestroyNotify)cw_attempt_clear);
    for (guint i = 0; i < trials->len; i++) {
        CwTrial *trial = trials->pdata[i];

        if (trial->ran)
            continue;

        CwAttempt attempt = {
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
