#include "cli/command.h"

#include "cli/job.h"
#include "engine/layout.h"

static GStrv types;

static CwResult *examine(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite =
        cw_options_load_headers(options, cw_options_have_suite(options), error);

    if (!suite)
        return NULL;

    g_autofree char *rerun = cw_cli_rerun(options, NULL);
    CwJob job = cw_cli_job(options, suite);

    job.rerun = rerun;

    CwResult *result = cw_engine_layout(&job, (const char *const *)types);

    cw_cli_conclude(suite, result);
    return result;
}

static const GOptionEntry entries[] = {
    { "type", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&types,
      "Only this struct; may be repeated", "NAME" },
    G_OPTION_ENTRY_NULL,
};

const CwCommand cw_layout_command = {
    .name = "layout",
    .operands = "HEADER...",
    .summary = "Show struct layouts side by side, with no adapter",
    .examples = "  crosswire layout proto.h\n"
                "  crosswire layout proto.h -Iinclude --type status --target all\n",
    .min_operands = 1,
    .max_operands = G_MAXUINT,
    .shared = CW_OPTIONS_SUITE | CW_OPTIONS_TARGETS | CW_OPTIONS_BUILD | CW_OPTIONS_REPORTS,
    .options = entries,
    .examine = examine,
};
