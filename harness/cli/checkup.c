#include "cli/checkup.h"

#include "cli/job.h"
#include "engine/engine.h"
#include "engine/release.h"
#include "suite/inventory.h"

/* What `merge` needs in order to tell whether reports belong together, and are all there. */
static void identify(CwResult *result, const CwOptions *options, const CwSuite *suite)
{
    g_autofree char *fingerprint = cw_inventory_fingerprint(suite);
    g_autoptr(GError) error = NULL;
    GStrv matrix = cw_cli_target_names(suite, suite->listed, &error);

    cw_cli_conclude(suite, result);
    result->fingerprint =
        g_strconcat(fingerprint, options->against ? "@" : NULL, options->against, NULL);
    for (guint i = 0; i < options->messages->len; i++)
        cw_targets_add(&result->messages, options->messages->pdata[i]);
    if (matrix) {
        g_strfreev(result->matrix);
        result->matrix = matrix;
    } else {
        cw_result_add_problem(result, "%s", error->message);
    }
}

CwResult *cw_checkup_run(const CwOptions *options, const CwSuite *suite, const GPtrArray *captures,
                         GError **error)
{
    g_autoptr(CwSuite) old =
        options->against ? cw_release_load(suite, options->against, options->cflags, error) : NULL;

    if (options->against && !old)
        return NULL;

    g_autofree char *rerun = cw_cli_rerun(options, NULL);
    const CwRevision revision = { options->against, old ? old->codec : NULL };
    CwJob job = cw_cli_job(options, suite);

    job.rerun = rerun;
    job.captures = captures;
    job.revision = old ? &revision : NULL;

    CwResult *result = captures ? cw_engine_replay(&job) : cw_engine_check(&job);

    result->is_whole = !captures;
    for (guint i = 0; !captures && i < suite->unmatched->len; i++)
        cw_result_add_problem(result, "%s", ((const GError *)suite->unmatched->pdata[i])->message);
    identify(result, options, suite);
    return result;
}
