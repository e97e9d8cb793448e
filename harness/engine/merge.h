/* One result from the reports of a CI matrix's jobs. */
#pragma once

#include "finding/result.h"

/*
 * `parts` are CwResult, which it plunders, and `names` says what each is called. Fails if they are
 * of different codecs or suites. `required` lists targets that must have run, beside those that
 * the reports' own suite lists.
 */
CwResult *cw_merge(const GPtrArray *parts, const GPtrArray *names, const char *const *required,
                   GError **error);
