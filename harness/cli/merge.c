#include "cli/command.h"

#include "base/words.h"
#include "cli/job.h"
#include "engine/merge.h"
#include "report/json.h"

/* A report that cannot be read stands as a job that could not start. */
static CwResult *load_part(const char *path)
{
    g_autoptr(GError) error = NULL;
    CwResult *part = cw_json_load(path, &error);

    if (!part) {
        part = cw_result_new("merge");
        cw_result_add_problem(part, "%s", error->message);
    }
    return part;
}

static CwResult *examine(const CwOptions *options, GError **error)
{
    g_autoptr(CwSuite) suite = cw_options_load_any_suite(options, error);

    if (!suite)
        return NULL;

    /* The reports say what their suite lists; a suite that merely lies here may be another. */
    g_auto(GStrv) required =
        cw_cli_target_names(suite, options->suite ? suite->targets : options->targets, error);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)cw_result_free);
    g_autoptr(GPtrArray) names = cw_words_new();

    cw_words_add_list(names, options->operands);
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(parts, load_part(names->pdata[i]));

    CwResult *result =
        required ? cw_merge(parts, names, (const char *const *)required, error) : NULL;

    if (result && cw_cli_gate_applies(result, options, suite) &&
        g_file_test(suite->accepted, G_FILE_TEST_EXISTS))
        cw_cli_apply_gate(options, suite, result);
    return result;
}

const CwCommand cw_merge_command = {
    .name = "merge",
    .operands = "REPORT.json...",
    .summary = "Give one verdict from the jobs of a CI matrix",
    .examples = "  crosswire merge reports/*.json --report all.html --report all.sarif\n",
    .min_operands = 1,
    .max_operands = G_MAXUINT,
    .shared = CW_OPTIONS_SUITE | CW_OPTIONS_TARGETS | CW_OPTIONS_REPORTS | CW_OPTIONS_GATE,
    .examine = examine,
};
