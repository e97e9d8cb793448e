#include "cli/command.h"

#include "base/words.h"
#include "cli/checkup.h"
#include "cli/job.h"

static CwResult *examine(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_suite(options, error);
    g_autoptr(GPtrArray) captures = cw_words_new();

    cw_words_add_list(captures, options->operands);

    CwResult *result = suite ? cw_checkup_run(options, suite, captures, error) : NULL;

    if (result)
        cw_cli_apply_gate(options, suite, result);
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
    .shared = CW_OPTIONS_CODEC | CW_OPTIONS_TARGETS | CW_OPTIONS_REPORTS | CW_OPTIONS_GATE |
              CW_OPTIONS_AGAINST,
    .examine = examine,
};
