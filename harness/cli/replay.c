#include "cli/command.h"

#include "cli/job.h"
#include "engine/engine.h"

static CwResult *examine(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_suite(options, error);

    if (!suite)
        return NULL;

    g_autofree char *rerun = cw_cli_rerun(options, NULL);
    g_autoptr(GPtrArray) captures = g_ptr_array_new();
    CwJob job = cw_cli_job(options, suite);

    for (char **operand = options->operands; *operand; operand++)
        g_ptr_array_add(captures, *operand);
    job.captures = captures;
    job.rerun = rerun;

    CwResult *result = cw_engine_replay(&job);

    cw_cli_conclude(suite, result);
    return result;
}

const CwCommand cw_replay_command = {
    .name = "replay",
    .operands = "CAPTURE...",
    .summary = "Decode and re-encode captured traffic on every target",
    .examples = "  crosswire replay cluster.pcap --suite slurm --target x86_64,armhf,s390x\n"
                "  tcpdump -U -w - port 7000 | crosswire replay -\n",
    .min_operands = 1,
    .max_operands = G_MAXUINT,
    .shared = CW_OPTIONS_CODEC | CW_OPTIONS_TARGETS | CW_OPTIONS_REPORTS | CW_OPTIONS_GATE,
    .examine = examine,
};
