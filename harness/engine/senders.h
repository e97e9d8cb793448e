/* Which targets could have sent a stream, where only some write its messages as captured. */
#pragma once

#include "finding/result.h"
#include "framing/frame.h"
#include "peer/cluster.h"

typedef struct CwSenders CwSenders;

CwSenders *cw_senders_new(const CwCluster *cluster);
void cw_senders_free(CwSenders *senders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSenders, cw_senders_free)

/* Takes what the peers replied, by peer, to CW_OP_DIGEST of the frame's bytes. */
void cw_senders_add(CwSenders *senders, const CwFrame *frame, const CwReply *replies);

/* Adds a note for each sender in the capture `name` whose bytes tell. */
void cw_senders_report(const CwSenders *senders, const char *name, CwResult *result);
