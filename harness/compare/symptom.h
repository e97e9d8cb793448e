/* Detection: whether a trial that has run shows anything wrong, before anyone asks why. */
#pragma once

#include "compare/trial.h"

/* Whose bytes a peer's decoder is judged by. */
typedef enum {
    CW_VIEW_NONE,
    CW_VIEW_OWN,
    CW_VIEW_PIVOTS, /* where its own encoder is too broken to tell */
    CW_VIEW_ALL,    /* and its bytes are given to the pivot: where bytes may differ */
} CwView;

typedef struct {
    guint sender, receiver;
} CwMisreading;

/* Whether the message's bytes may differ, by design or from one encoding to the next. */
gboolean cw_lab_compares_values(const CwLab *lab);
CwView cw_view_usual(const CwLab *lab);

/* Whether some reading in this view is not what the pivot makes of its own bytes; and which. */
gboolean cw_view_misreads(const CwLab *lab, const CwTrial *trial, guint peer, CwView view);
gboolean cw_view_find_misreading(const CwLab *lab, const CwTrial *trial, guint peer, CwView view,
                                 CwMisreading *found);

/* Whether one encoder refuses what the other accepts; whether both accept it, and differ. */
gboolean cw_trial_refusal_differs(const CwTrial *trial, guint pivot, guint peer);
gboolean cw_trial_bytes_differ(const CwTrial *trial, guint pivot, guint peer);

/* How a peer died of a trial, in its encoder or on its own bytes; or NULL. */
const CwAnswer *cw_trial_death(const CwTrial *trial, guint peer);

/* Whether a peer's encoding has stale bytes. */
gboolean cw_trial_leaks(const CwTrial *trial, guint peer);

/*
 * The peers that show any of these. `usual`, if not NULL, is a trial whose faults are known: what
 * it shows as well does not count.
 */
CwPeerSet cw_trial_symptoms(const CwLab *lab, const CwTrial *trial, const CwTrial *usual);
