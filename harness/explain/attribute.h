/* From a survey to blames: what is wrong with its base, and with each field's variations. */
#pragma once

#include "explain/blame.h"

/*
 * Adds blames for the base and, with `probes_too`, for the probes. If the base dies or is refused
 * on some peers and one change cures that, returns that probe, which is a better base; else NULL.
 */
const CwTrial *cw_explain_survey(const CwSurvey *survey, gboolean probes_too, GPtrArray *blames);

/* Surveys a trial that has run, and adds blames for what the trial itself shows. */
void cw_explain_trial(CwLab *lab, CwTrial *trial, GPtrArray *blames);
