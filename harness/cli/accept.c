#include "cli/command.h"

#include "base/error.h"
#include "base/words.h"
#include "cli/checkup.h"
#include "cli/console.h"
#include "cli/job.h"
#include "engine/gate.h"
#include "report/json.h"

static char *reason;
static GStrv fields;
static GStrv kinds;
static gboolean prune;

static gboolean is_report(const char *operand)
{
    return operand && g_str_has_suffix(operand, ".json");
}

static CwSuite *load_suite(const CwOptions *options, GError **error)
{
    if (!is_report(options->operands[0]))
        return cw_options_load_operands(options, error);
    if (!options->operands[1])
        return cw_options_load_any_suite(options, error);
    cw_fail(
        error, CW_ERROR_USAGE,
        "accept takes one report\nhint: join them first with 'crosswire merge --report all.json'");
    return NULL;
}

static CwResult *obtain_result(const CwOptions *options, const CwSuite *suite, GError **error)
{
    gboolean from_report = is_report(options->operands[0]);
    g_autoptr(CwResult) result = from_report ? cw_json_load(options->operands[0], error)
                                             : cw_checkup_run(options, suite, NULL, error);

    if (!result)
        return NULL;
    if (from_report && !cw_cli_gate_applies(result, options, suite))
        cw_fail(error, CW_ERROR_USAGE, "the report is of the suite %s\nhint: name it with --suite",
                result->suite);
    else if (result->problems->len > 0 && (prune || result->findings->len == 0))
        cw_fail(error, CW_ERROR_INPUT, "the check was not done in full: %s",
                (const char *)result->problems->pdata[0]);
    else
        return g_steal_pointer(&result);
    return NULL;
}

static gboolean run(const CwOptions *options, GError **error)
{
    if (reason ? !*g_strstrip(reason) : !prune)
        return cw_fail(error, CW_ERROR_USAGE,
                       "a finding is accepted only with a reason\nhint: give --reason TEXT, or "
                       "--prune to remove stale entries");

    g_autoptr(CwSuite) suite = load_suite(options, error);
    g_autoptr(CwResult) result = suite ? obtain_result(options, suite, error) : NULL;
    g_autoptr(GPtrArray) messages = cw_words_new();

    if (!result)
        return FALSE;
    cw_words_add_all(messages, options->messages);

    const CwAcceptance acceptance = { reason, (const char *const *)messages->pdata,
                                      (const char *const *)fields, (const char *const *)kinds,
                                      prune };
    g_autoptr(GString) changes = cw_gate_update(suite->accepted, result, &acceptance, error);

    if (changes)
        cw_console_print(changes);
    return changes != NULL;
}

static const GOptionEntry entries[] = {
    { "reason", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&reason,
      "Accept the findings that fail, and say why", "TEXT" },
    { "field", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&fields, "Only those on this field",
      "NAME" },
    { "kind", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&kinds, "Only those of this kind",
      "NAME" },
    { "prune", 0, 0, G_OPTION_ARG_NONE, &prune, "Remove the entries that no longer match", NULL },
    G_OPTION_ENTRY_NULL,
};

const CwCommand cw_accept_command = {
    .name = "accept",
    .operands = "[REPORT.json | SUITE | FILE.c...]",
    .summary = "Accept the findings of a report or a new check, so that they do not fail",
    .examples = "  crosswire accept --field uptime --reason 'No 32-bit agents are deployed'\n"
                "  crosswire accept all.json --reason 'Protocol 2 widens the counters'\n"
                "  crosswire accept --prune\n",
    .max_operands = G_MAXUINT,
    .shared = CW_OPTIONS_CODEC | CW_OPTIONS_TARGETS | CW_OPTIONS_GATE | CW_OPTIONS_AGAINST,
    .options = entries,
    .run = run,
};
