/* What the commands that run a codec share. */
#pragma once

#include "cli/options.h"
#include "engine/job.h"

/* The job that the command line asks for. It borrows from `options` and `suite`. */
CwJob cw_cli_job(const CwOptions *options, const CwSuite *suite);

/* The command line, less its targets, messages and reports. `command` replaces its own, if given.
 */
char *cw_cli_rerun(const CwOptions *options, const char *command);

/* Says in the result which suite it is of. */
void cw_cli_conclude(const CwSuite *suite, CwResult *result);

/* The names of these targets and cross files, with `all` written out. None gives none. */
GStrv cw_cli_target_names(const CwSuite *suite, const GPtrArray *targets, GError **error);

/* Whether the suite's accepted findings are meant for a result that was read from reports. */
gboolean cw_cli_gate_applies(const CwResult *result, const CwOptions *options,
                             const CwSuite *suite);

/* Judges the result by the suite's accepted findings. */
void cw_cli_apply_gate(const CwOptions *options, const CwSuite *suite, CwResult *result);
