#include "base/error.h"
#include "base/nearest.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/outcome.h"

#include <signal.h>
#include <stdio.h>

static const CwCommand *const commands[] = {
    &cw_check_command,   &cw_replay_command,  &cw_diff_command,   &cw_show_command,
    &cw_streams_command, &cw_record_command,  &cw_layout_command, &cw_merge_command,
    &cw_accept_command,  &cw_targets_command, &cw_init_command,   NULL,
};

static void print_overview(FILE *stream)
{
    (void)fputs("Usage:\n  crosswire COMMAND [OPTION...] [OPERAND...]\n\n"
                "Name the protocol field whose size or byte order differs between architectures\n\n"
                "Commands:\n",
                stream);
    for (gsize i = 0; commands[i]; i++)
        (void)fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    (void)fputs(
        "\nExamples:\n  crosswire check --suite example\n  crosswire check --help\n\n"
        "Exit status: 0 all agreed, 1 an error was found, 2 the job was not done in full.\n",
        stream);
}

static const CwCommand *find_command(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(commands)] = { NULL };

    for (gsize i = 0; commands[i]; i++) {
        if (g_str_equal(name, commands[i]->name))
            return commands[i];
        names[i] = commands[i]->name;
    }

    g_autofree char *hint = cw_nearest_hint(name, names);

    cw_fail(error, CW_ERROR_USAGE, "'%s' is no command\nhint: %s%s", name,
            *name == '-' ? "options follow the command; " : "", hint);
    return NULL;
}

static gboolean check_operands(const CwCommand *command, GStrv operands, GError **error)
{
    guint count = g_strv_length(operands);

    if (count >= command->min_operands && count <= command->max_operands)
        return TRUE;
    return cw_fail(error, CW_ERROR_USAGE,
                   "too %s operands\nhint: the form is 'crosswire %s [OPTION...] %s'",
                   count < command->min_operands ? "few" : "many", command->name,
                   command->operands ? command->operands : "");
}

static gboolean parse(const CwCommand *command, CwOptions *options, char **arguments,
                      GError **error)
{
    g_autofree char *program = g_strconcat("crosswire ", command->name, NULL);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);

    g_set_prgname(program);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples);
    g_option_context_set_help_enabled(context, FALSE);
    if (!cw_options_parse(options, context, command->options, arguments, error))
        return FALSE;
    return options->help || check_operands(command, options->operands, error);
}

static int fail(const GError *error)
{
    (void)fflush(stdout);
    cw_console_error(error->message);
    return CW_VERDICT_INCOMPLETE;
}

static int finish_printing(void)
{
    return cw_console_flush() ? CW_VERDICT_PASS : CW_VERDICT_INCOMPLETE;
}

static int run_command(const CwCommand *command, char **arguments)
{
    g_autoptr(CwOptions) options = cw_options_new(command->name, command->shared);
    g_autoptr(GError) error = NULL;
    gboolean is_parsed = parse(command, options, arguments, &error);

    if (is_parsed && options->help) {
        (void)fputs(options->help, stdout);
        return finish_printing();
    }
    if (command->run)
        return is_parsed && command->run(options, &error) ? finish_printing() : fail(error);

    g_autoptr(CwResult) result = is_parsed ? command->examine(options, &error) : NULL;

    if (!result) {
        result = cw_result_new(command->name);
        cw_result_add_problem(result, "%s", error->message);
    }
    return (int)cw_outcome_deliver(options, result);
}

int main(int argc, char **argv)
{
    static const char *const help_words[] = { "help", "--help", "-h", NULL };
    g_autoptr(GError) error = NULL;

    /* A dead runner, a closed pipe or a file size limit is an error from write(), not our end. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    if (argc < 2) {
        print_overview(stderr);
        return CW_VERDICT_INCOMPLETE;
    }
    if (g_str_equal(argv[1], "--version")) {
        (void)puts("crosswire " CW_VERSION);
        return finish_printing();
    }

    gboolean wants_help = g_strv_contains(help_words, argv[1]);

    if (wants_help && argc == 2) {
        print_overview(stdout);
        return finish_printing();
    }

    const CwCommand *command = find_command(argv[wants_help ? 2 : 1], &error);

    if (!command)
        return fail(error);
    return run_command(command,
                       wants_help ? (char *[]){ argv[2], (char[]){ "--help" }, NULL } : argv + 1);
}
