#include "cli/command.h"

#include "cli/checkup.h"
#include "cli/job.h"

static CwResult *examine(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_operands(options, error);
    CwResult *result = suite ? cw_checkup_run(options, suite, NULL, error) : NULL;

    if (result)
        cw_cli_apply_gate(options, suite, result);
    return result;
}

const CwCommand cw_check_command = {
    .name = "check",
    .operands = "[SUITE | FILE.c...]",
    .summary = "Run vectors, generated values and the suite's captures on every target",
    .examples = "  crosswire check\n"
                "  crosswire check adapter.c proto.c -Iinclude --target armhf,s390x\n"
                "  crosswire check --suite example --report report.html\n"
                "  crosswire check --against v1.2\n",
    .max_operands = G_MAXUINT,
    .shared = CW_OPTIONS_CODEC | CW_OPTIONS_TARGETS | CW_OPTIONS_REPORTS | CW_OPTIONS_GATE |
              CW_OPTIONS_AGAINST,
    .examine = examine,
};
