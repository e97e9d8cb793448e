/* All that a run learns about one message, from whichever source its cases come. */
#pragma once

#include "explain/blame.h"

/* How far a field has been exercised. */
typedef enum {
    CW_REACH_TRIED = 1 << 0,    /* it has had all its probes */
    CW_REACH_VARIED = 1 << 1,   /* an encoder took another value of it */
    CW_REACH_LOCATED = 1 << 2,  /* that changed the wire */
    CW_REACH_LOSSY = 1 << 3,    /* some value did not come back, on all peers alike */
    CW_REACH_COMPARED = 1 << 4, /* it was in a decoded message */
} CwReach;

typedef struct {
    CwLab *lab;
    GPtrArray *blames;
    guint8 *reach;     /* a CwReach for each index of a shape */
    guint64 cases;     /* that got through */
    CwPeerSet senders; /* whose bytes, or like ones, were decoded */
    CwPeerSet receivers;
    GPtrArray *seeds;   /* of CwValue: from vectors and captures, to be varied */
    GPtrArray *samples; /* of CwValue: generated ones that show many fields at once */
    GPtrArray *notes;   /* of strings, for the coverage statement */
} CwInquiry;

CwInquiry *cw_inquiry_new(CwCluster *cluster, CwMessage *message, gboolean by_value);
void cw_inquiry_free(CwInquiry *inquiry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwInquiry, cw_inquiry_free)

void cw_inquiry_note(CwInquiry *inquiry, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Keeps a copy of the first few values. */
void cw_inquiry_add_seed(CwInquiry *inquiry, const CwValue *value);

/* Counts a trial that has run. */
void cw_inquiry_count(CwInquiry *inquiry, const CwTrial *trial);

/*
 * Runs the examples of `blames` again in fresh workers. If bytes have changed since, a clock or
 * counter is among them: the lab is marked volatile, and FALSE says to do the work again.
 */
gboolean cw_inquiry_confirm(CwInquiry *inquiry, GPtrArray *blames);

/* Runs a trial, and adds confirmed blames for whatever it shows. */
void cw_inquiry_examine(CwInquiry *inquiry, CwTrial *trial, GPtrArray *blames);
