/* A closer look at captured messages whose digests do not simply agree. */
#pragma once

#include "engine/inquiry.h"

typedef struct {
    GBytes *wire;
    const char *capture; /* its name as shown */
    guint64 packet;
    CwPeerSet
        recoded_apart; /* peers that encode the decoded message unlike the reference, or die */
} CwSuspect;

/* What has been explained for one message, so that a fault in every message is explained once. */
typedef struct CwDossier CwDossier;

CwDossier *cw_dossier_new(CwInquiry *inquiry);
void cw_dossier_free(CwDossier *dossier);

/* Adds blames to the inquiry for an array of CwSuspect, or counts them under earlier ones. */
void cw_dossier_judge(CwDossier *dossier, const GArray *suspects);

/* Blames a peer's death as it came, where cw_death_is_slow() rules out a closer look. */
void cw_dossier_add_stall(CwDossier *dossier, const CwRequest *request, const CwSuspect *suspect,
                          guint peer, GBytes *death);
