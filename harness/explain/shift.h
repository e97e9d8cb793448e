/* Blames for what a walk shows: fields that are wider or moved, and bytes between fields. */
#pragma once

#include "explain/blame.h"

/* Adds a blame for each change in the running offset between the pivot's base and the peer's. */
void cw_explain_shifts(const CwSurvey *survey, guint peer, GPtrArray *blames);

/* Adds one for bytes of no field, such as a length prefix, that differ for no known reason. */
void cw_explain_gaps(const CwSurvey *survey, guint peer, GPtrArray *blames);
