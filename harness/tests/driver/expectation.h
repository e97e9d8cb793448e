/* What a case says that a JSON report must hold. */
#pragma once

#include "finding/result.h"
#include "suite/yaml.h"

/* Whether the case has any key that is about the report. */
gboolean cw_expectation_needs_report(const CwYaml *test);

/* Fails with the first way in which `result` is not what the case expects. */
gboolean cw_expectation_check(const CwYaml *test, const CwResult *result, GError **error);
