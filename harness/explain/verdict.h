/* Turns the evidence of a survey's sites into blames. */
#pragma once

#include "explain/blame.h"
#include "explain/evidence.h"

/*
 * Judges every site on every peer; `views` is by peer. Without `probes_too`, probes only help to
 * explain a site whose bytes differ in the base.
 */
void cw_explain_sites(const CwSurvey *survey, const CwView *views, gboolean probes_too,
                      GPtrArray *blames);
