/* Blames for stale memory that reaches the wire. */
#pragma once

#include "explain/blame.h"

/* Adds one for each run of it in a peer's encoding of the base. */
void cw_explain_leaks(const CwSurvey *survey, guint peer, GPtrArray *blames);

/* And for what only some values let through on `peers`, such as the rest of a text's buffer. */
void cw_explain_probe_leaks(const CwSurvey *survey, CwPeerSet peers, GPtrArray *blames);
