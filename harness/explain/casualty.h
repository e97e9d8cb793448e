/* Blames for crashes and hangs in a survey. */
#pragma once

#include "explain/blame.h"

/* The base died on this peer. Returns a probe that does not, or NULL. */
const CwTrial *cw_explain_base_death(const CwSurvey *survey, guint peer, GPtrArray *blames);

/* The base did not. */
void cw_explain_probe_deaths(const CwSurvey *survey, guint peer, GPtrArray *blames);
