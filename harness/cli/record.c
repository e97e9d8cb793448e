#include "cli/command.h"

#include "base/words.h"
#include "cli/job.h"
#include "engine/record.h"

static GStrv captures;
static char *output;
static gboolean replace;

static CwResult *examine(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_operands(options, error);

    if (!suite)
        return NULL;

    g_autofree char *rerun = cw_cli_rerun(options, "check");
    g_autoptr(GPtrArray) paths = cw_words_new();
    CwJob job = cw_cli_job(options, suite);

    if (captures)
        cw_words_add_list(paths, captures);
    job.captures = paths;
    job.rerun = rerun;

    CwResult *result = cw_engine_record(&job, output, replace);

    cw_cli_conclude(suite, result);
    return result;
}

static const GOptionEntry entries[] = {
    { "from", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&captures,
      "Take the messages of this capture; may be repeated", "CAPTURE" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer)&output,
      "The file to add to (vectors/recorded.yaml)", "FILE" },
    { "replace", 0, 0, G_OPTION_ARG_NONE, &replace, "Replace recorded vectors that no longer hold",
      NULL },
    G_OPTION_ENTRY_NULL,
};

const CwCommand cw_record_command = {
    .name = "record",
    .operands = "[SUITE | FILE.c...]",
    .summary = "Write canonical vectors from what all targets agree on",
    .examples = "  crosswire record\n"
                "  crosswire record --from cluster.pcap --message status\n",
    .max_operands = G_MAXUINT,
    .shared = CW_OPTIONS_CODEC | CW_OPTIONS_TARGETS | CW_OPTIONS_REPORTS,
    .options = entries,
    .examine = examine,
};
