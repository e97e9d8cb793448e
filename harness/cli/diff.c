#include "cli/command.h"

#include "cli/job.h"
#include "engine/diff.h"

static char **ignored;
static gboolean architecture_only;

static const GOptionEntry entries[] = {
    { "ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ignored,
      "Leave out FIELD or MESSAGE.FIELD; takes * and ?, and commas, and may be repeated", "FIELD" },
    { "architecture-only", 0, 0, G_OPTION_ARG_NONE, &architecture_only,
      "Make plain changes of value warnings, so that only the other kinds fail", NULL },
    G_OPTION_ENTRY_NULL,
};

static CwResult *examine(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_any_suite(options, error);
    g_auto(GStrv) given = g_steal_pointer(&ignored);

    if (!suite)
        return NULL;

    g_autofree char *list = given ? g_strjoinv(",", given) : NULL;
    g_auto(GStrv) patterns = list ? g_strsplit(list, ",", -1) : NULL;
    CwDiffRequest request = { { options->operands[0], options->operands[1] },
                              (const char *const *)patterns,
                              architecture_only };
    CwJob job = cw_cli_job(options, suite);
    job.reference_only = TRUE;

    CwResult *result = cw_engine_diff(&job, &request);
    cw_cli_conclude(suite, result);
    return result;
}

const CwCommand cw_diff_command = {
    .name = "diff",
    .operands = "A B",
    .summary = "Compare two captures, message by message and field by field",
    .examples = "  crosswire diff amd64.pcap armhf.pcap --suite slurm --architecture-only\n"
                "  crosswire diff before.pcap after.pcap --ignore job.submitted_at,'*_pid'\n",
    .min_operands = 2,
    .max_operands = 2,
    .shared = CW_OPTIONS_CODEC | CW_OPTIONS_REPORTS,
    .options = entries,
    .examine = examine,
};
