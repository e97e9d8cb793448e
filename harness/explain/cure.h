/* Attributes what is wrong with a survey's base by finding the field whose change puts it right. */
#pragma once

#include "explain/survey.h"

/* Whether a trial shows the symptom on a peer. */
typedef gboolean (*CwSymptom)(const CwSurvey *survey, const CwTrial *trial, guint peer);

/*
 * The sites that the base's symptom rests on, as an array of guint; empty if none does. `cured`
 * is set to a probe without the symptom, or NULL.
 */
GArray *cw_cure_find(const CwSurvey *survey, guint peer, CwSymptom symptom, const CwTrial **cured);
