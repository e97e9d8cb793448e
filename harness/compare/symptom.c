#include "compare/symptom.h"

const CwAnswer *cw_trial_death(const CwTrial *trial, guint peer)
{
    const CwAnswer *answer =
        trial->readings[peer] ? &trial->readings[peer]->answers[peer] : &trial->encodings[peer];

    return answer->outcome == CW_DIED ? answer : NULL;
}

gboolean cw_trial_leaks(const CwTrial *trial, guint peer)
{
    GBytes *wire = cw_trial_wire(trial, peer);

    for (gsize at = 0; wire && trial->marks[peer] && at < g_bytes_get_size(wire); at++)
        if (trial->marks[peer][at] & CW_BYTE_STALE)
            return TRUE;
    return FALSE;
}

static gboolean misreads(const CwTrial *trial, guint pivot, guint sender, guint receiver,
                         CwMisreading *found)
{
    const CwReading *reading = trial->readings[sender];

    /* Deaths are charged on their own, unless another's bytes caused them. */
    if (!reading || cw_readings_agree(trial->readings[pivot], pivot, reading, receiver) ||
        trial->readings[pivot]->answers[pivot].outcome == CW_DIED ||
        (reading->answers[receiver].outcome == CW_DIED && reading == trial->readings[receiver]))
        return FALSE;
    found->sender = sender;
    found->receiver = receiver;
    return TRUE;
}

gboolean cw_view_find_misreading(const CwLab *lab, const CwTrial *trial, guint peer, CwView view,
                                 CwMisreading *found)
{
    guint pivot = cw_trial_pivot(lab, trial);
    gboolean encodes = cw_peer_in(lab->message->encoders, peer);

    if (view == CW_VIEW_NONE || !trial->readings[pivot])
        return FALSE;
    if ((view != CW_VIEW_OWN || !encodes) && misreads(trial, pivot, pivot, peer, found))
        return TRUE;
    if (view != CW_VIEW_PIVOTS && misreads(trial, pivot, peer, peer, found))
        return TRUE;
    if (view != CW_VIEW_ALL)
        return FALSE;
    if (misreads(trial, pivot, peer, pivot, found))
        return TRUE;

    /* Two peers can each suit the pivot and not each other. */
    CwMisreading ignored;
    CW_EACH_PEER (sender, trial->holders)
        if (!misreads(trial, pivot, sender, pivot, &ignored) &&
            !misreads(trial, pivot, sender, sender, &ignored) &&
            misreads(trial, pivot, sender, peer, found))
            return TRUE;
    return FALSE;
}

gboolean cw_lab_compares_values(const CwLab *lab)
{
    return lab->by_value || lab->is_volatile;
}

CwView cw_view_usual(const CwLab *lab)
{
    return cw_lab_compares_values(lab) || lab->has_native ? CW_VIEW_ALL : CW_VIEW_OWN;
}

gboolean cw_trial_refusal_differs(const CwTrial *trial, guint pivot, guint peer)
{
    CwOutcome ours = trial->encodings[pivot].outcome;
    CwOutcome theirs = trial->encodings[peer].outcome;

    return (ours == CW_ACCEPTED && theirs == CW_REFUSED) ||
           (ours == CW_REFUSED && theirs == CW_ACCEPTED);
}

gboolean cw_trial_bytes_differ(const CwTrial *trial, guint pivot, guint peer)
{
    return cw_trial_wire(trial, pivot) && cw_trial_wire(trial, peer) &&
           !cw_trial_wires_agree(trial, pivot, peer);
}

gboolean cw_view_misreads(const CwLab *lab, const CwTrial *trial, guint peer, CwView view)
{
    CwMisreading found;

    return cw_view_find_misreading(lab, trial, peer, view, &found);
}

CwPeerSet cw_trial_symptoms(const CwLab *lab, const CwTrial *trial, const CwTrial *usual)
{
    guint pivot = cw_trial_pivot(lab, trial);
    CwPeerSet peers = 0;

    CW_EACH_PEER (peer, lab->peers) {
        gboolean differs = !cw_lab_compares_values(lab) &&
                           cw_trial_bytes_differ(trial, pivot, peer) &&
                           !(usual && cw_trial_bytes_differ(usual, pivot, peer));
        gboolean misread = peer != pivot &&
                           cw_view_misreads(lab, trial, peer, cw_view_usual(lab)) &&
                           !(usual && cw_view_misreads(lab, usual, peer, cw_view_usual(lab)));

        if (differs || misread || cw_trial_refusal_differs(trial, pivot, peer) ||
            (cw_trial_death(trial, peer) && !(usual && cw_trial_death(usual, peer))) ||
            (cw_trial_leaks(trial, peer) && !(usual && cw_trial_leaks(usual, peer))))
            peers |= cw_peer_bit(peer);
    }
    return peers;
}
