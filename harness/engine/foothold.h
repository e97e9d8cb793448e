/* Codecs refuse values outside their domain, so generation needs one that is inside to start from.
 */
#pragma once

#include "compare/trial.h"

/*
 * A value like `start`, with the same members of its unions, that gets through the lab's pivot and
 * is otherwise as plain as may be. NULL if the search finds none.
 */
CwValue *cw_foothold_find(CwLab *lab, const CwValue *start);
