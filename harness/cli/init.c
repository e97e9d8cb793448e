#include "cli/command.h"

#include "cli/console.h"
#include "cli/job.h"
#include "engine/starter.h"

static GStrv types;
static char *folder;

static gboolean run(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_headers(options, FALSE, error);

    if (!suite)
        return FALSE;

    CwJob job = cw_cli_job(options, suite);

    job.reference_only = TRUE;

    g_autoptr(GString) text =
        cw_starter_write(&job, (const char *const *)types, folder ? folder : ".", error);

    if (text)
        cw_console_print(text);
    return text != NULL;
}

static const GOptionEntry entries[] = {
    { "type", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&types,
      "Make a message of this struct; may be repeated", "NAME" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer)&folder, "Write into this folder (.)",
      "DIR" },
    G_OPTION_ENTRY_NULL,
};

const CwCommand cw_init_command = {
    .name = "init",
    .operands = "[HEADER...]",
    .summary = "Write a first suite and adapter",
    .examples = "  crosswire init\n"
                "  crosswire init src/proto.h --output tests/wire\n",
    .max_operands = G_MAXUINT,
    .shared = CW_OPTIONS_BUILD,
    .options = entries,
    .run = run,
};
