/* Warnings for generated numbers that a peer's type cannot hold, and that it takes for others. */
#pragma once

#include "explain/blame.h"

void cw_explain_narrow_types(const CwSurvey *survey, guint index, GPtrArray *blames);
