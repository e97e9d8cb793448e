/* Blames for what a walk shows: fields that are wider or moved, and bytes between fields. */
#pragma once

#include "explain/blame.h"

/* Adds a blame for each change in the running offset between the pivot's base and the peer's. */
void cw_explain_shifts(const CwSurvey *survey, guint peer, GPtrArray *blames);

/* Adds one for bytes of no field, such as a length prefix, that differ for no known reason. */
void cw_explain_gaps(const CwSurvey *survey, guint peer, GPtrArray *blames);

/* Adds one for each run of stale memory in a peer's encoding of the base. */
void cw_explain_leaks(const CwSurvey *survey, guint peer, GPtrArray *blames);

/* Whether a peer's encoding has stale bytes. */
gboolean cw_trial_leaks(const CwTrial *trial, guint peer);
