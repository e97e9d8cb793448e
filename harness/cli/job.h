/* What the commands that run a codec share. */
#pragma once

#include "cli/options.h"
#include "engine/job.h"

/* The job that the command line asks for. It borrows from `options` and `suite`. */
CwJob cw_cli_job(const CwOptions *options, const CwSuite *suite);

/* The command line for a shell, less its targets, messages and reports, and with `more` or NULL. */
char *cw_cli_rerun(const CwOptions *options, const char *more);

/* Says in the result which suite it is of. */
void cw_cli_conclude(const CwSuite *suite, CwResult *result);
