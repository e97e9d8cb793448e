/* A subcommand. Each is defined in the file of its name, and listed here and in main.c. */
#pragma once

#include "cli/options.h"
#include "finding/result.h"

typedef struct {
    const char *name;
    const char *operands; /* as --help shows them: "CAPTURE..." */
    const char *summary;
    const char *examples; /* command lines, each indented by two spaces and ending in a newline */
    guint min_operands, max_operands;
    CwOptionGroups shared;       /* which of the shared options it takes */
    const GOptionEntry *options; /* its own; or NULL. Read text with G_OPTION_ARG_FILENAME */

    /*
     * A command has one of these. `examine` returns a result, which is reported in the formats
     * asked for and decides the exit status; NULL and an error give a report that is incomplete.
     * `run` prints to standard output itself, and exits with 0, or with 2 if it fails.
     */
    CwResult *(*examine)(const CwOptions *options, GError **error);
    gboolean (*run)(const CwOptions *options, GError **error);
} CwCommand;

extern const CwCommand cw_check_command;
extern const CwCommand cw_replay_command;
extern const CwCommand cw_diff_command;
extern const CwCommand cw_show_command;
extern const CwCommand cw_streams_command;
extern const CwCommand cw_record_command;
extern const CwCommand cw_layout_command;
extern const CwCommand cw_merge_command;
extern const CwCommand cw_accept_command;
extern const CwCommand cw_targets_command;
extern const CwCommand cw_init_command;
