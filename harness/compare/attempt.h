/* Encodes trials again and again, to tell which of their bytes and deaths are the value's doing. */
#pragma once

#include "compare/trial.h"

/* Of both fills, so that a random byte is hardly ever taken for a stale one. */
enum { CW_REPEATS = 3 };

/* A trial while it is being encoded. */
typedef struct {
    CwTrial *trial;
    GBytes *flat;
    CwPeerSet again;                   /* whom the next step asks */
    CwAnswer *repeats[2 * CW_REPEATS]; /* with zeros and with noise, in turn */
    gboolean unguarded;
} CwAttempt;

/* For an array of CwAttempt: sets each trial's encodings and marks. */
void cw_attempts_encode(CwLab *lab, GArray *attempts);

void cw_attempt_clear(CwAttempt *attempt);
