#include "cli/command.h"

#include "cli/job.h"
#include "engine/engine.h"

static CwResult *examine(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_operands(options, error);

    if (!suite)
        return NULL;

    g_autofree char *rerun = cw_cli_rerun(options, NULL);
    CwJob job = cw_cli_job(options, suite);

    job.rerun = rerun;

    CwResult *result = cw_engine_check(&job);

    for (guint i = 0; i < suite->unmatched->len; i++)
        cw_result_add_problem(result, "%s", ((const GError *)suite->unmatched->pdata[i])->message);
    cw_cli_conclude(suite, result);
    return result;
}

const CwCommand cw_check_command = {
    .name = "check",
    .operands = "[SUITE | FILE.c...]",
    .summary = "Run vectors, generated values and the suite's captures on every target",
    .examples = "  crosswire check\n"
                "  crosswire check adapter.c proto.c -Iinclude --target armhf,s390x\n"
                "  crosswire check --suite example --report report.html\n",
    .max_operands = G_MAXUINT,
    .shared = CW_OPTIONS_CODEC | CW_OPTIONS_TARGETS | CW_OPTIONS_REPORTS | CW_OPTIONS_GATE,
    .examine = examine,
};
