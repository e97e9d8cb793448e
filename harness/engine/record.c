#include "engine/record.h"

#include "base/file.h"
#include "base/path.h"
#include "base/words.h"
#include "engine/engine.h"
#include "engine/launch.h"
#include "engine/sampler.h"
#include "engine/transcript.h"
#include "report/wording.h"

/* The suite's vectors are about to be renewed, so they have no say in whether targets agree. */
static CwResult *check_generated(const CwJob *job)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    CwSuite suite = *job->suite;
    CwJob bare = *job;

    suite.vectors = suite.captures = none;
    bare.suite = &suite;
    return cw_engine_check(&bare);
}

static gboolean has_error(const CwResult *result, const CwMessage *message)
{
    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];

        if (finding->severity == CW_SEVERITY_ERROR && g_str_equal(finding->message, message->name))
            return TRUE;
    }
    return FALSE;
}

static void add_vector(GPtrArray *vectors, const CwAgreed *agreed, const CwCluster *cluster,
                       const CwMessage *message, const char *origin)
{
    CwRecorded *vector = cw_transcript_new(agreed, message, cluster->reference, origin);

    if (vector)
        g_ptr_array_add(vectors, vector);
}

static void record_generated(const CwJob *job, CwCluster *cluster, GPtrArray *vectors,
                             CwResult *result)
{
    g_autoptr(GPtrArray) disputed = cw_words_new();

    for (guint i = 0; i < cluster->messages->len; i++) {
        CwMessage *message = cluster->messages->pdata[i];
        guint before = vectors->len;

        if (!cw_job_wants(job, message) || message->encoders == 0)
            continue;
        if (has_error(result, message)) {
            cw_words_add(disputed, message->name, NULL);
            continue;
        }
        cw_job_progress(job, "recording %s", message->name);

        g_autoptr(GPtrArray) samples = cw_agreed_samples(cluster, message, job->suite->native_wire);

        for (guint k = 0; k < samples->len; k++)
            add_vector(vectors, samples->pdata[k], cluster, message, CW_GENERATED);
        if (vectors->len == before)
            cw_result_add_problem(
                result,
                "no value of %s is fit to record\nhint: record it from a capture with --from",
                message->name);
    }

    g_autoptr(GString) list = g_string_new(NULL);

    cw_wording_list(list, (const char *const *)disputed->pdata, disputed->len, 10);

    if (disputed->len > 0)
        cw_result_add_note(result, "not recorded, because of their errors: %s", list->str);
}

static void record_captured(const CwJob *job, CwCluster *cluster, GPtrArray *vectors,
                            CwResult *result)
{
    g_autoptr(GPtrArray) samples = cw_sampler_read(job, cluster, result);
    g_autoptr(GPtrArray) disputed = cw_words_new();

    for (guint i = 0; i < samples->len; i++) {
        const CwSample *sample = samples->pdata[i];
        g_autoptr(CwAgreed) agreed =
            cw_agreed_from_wire(cluster, sample->message, job->suite->native_wire, sample->wire);

        cw_job_progress(job, "recording %s", sample->message->name);
        if (agreed)
            add_vector(vectors, agreed, cluster, sample->message, CW_CAPTURED);
        else
            cw_words_add_printf(disputed, "%s (%s)", sample->message->name, sample->origin);
    }

    g_autoptr(GString) list = g_string_new(NULL);

    cw_wording_list(list, (const char *const *)disputed->pdata, disputed->len, 5);
    if (disputed->len > 0)
        cw_result_add_problem(result,
                              "not recorded, because the targets disagree: %s\nhint: 'crosswire "
                              "replay' names the fields",
                              list->str);
    if (samples->len == 0 && result->problems->len == 0)
        cw_result_add_problem(result,
                              "the capture holds no message to record\nhint: 'crosswire streams' "
                              "lists its ports; compare them with the suite's traffic");
    if (vectors->len > 0)
        cw_result_add_note(result, "these vectors are whole captured messages: look for "
                                   "credentials in them before you commit them");
}

static void note_if_unlisted(const CwSuite *suite, const char *path, CwResult *result)
{
    g_autoptr(CwSuite) again = suite->path ? cw_suite_load(suite->path, NULL) : NULL;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *entry = cw_path_relative(path, suite->home);

    if (!again || !g_ptr_array_find_with_equal_func(again->vectors, absolute, g_str_equal, NULL))
        cw_result_add_note(
            result, "for 'check' to use them, list %s under 'vectors' in " CW_SUITE_FILE, entry);
}

static void save(const CwSuite *suite, const GPtrArray *vectors, const char *path, gboolean replace,
                 CwResult *result)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = cw_path_for_display(path);
    g_autoptr(CwRecording) plan = cw_recording_plan(path, vectors, &error);

    if (plan && plan->removed > 0 && !replace) {
        cw_result_add_problem(
            result,
            "%s is left as it is, since recording would replace %u of its vectors:\n%s"
            "hint: if the wire format was meant to change, run this again with --replace",
            name, plan->removed, plan->changes->str);
    } else if (!plan || (plan->changes->len > 0 && !cw_file_create(path, plan->text, &error))) {
        cw_result_add_problem(result, "%s", error->message);
    } else {
        cw_result_add_note(result, "%s: %u vector%s added, %u removed, %u kept", name, plan->added,
                           plan->added == 1 ? "" : "s", plan->removed, plan->kept);
        note_if_unlisted(suite, path, result);
    }
}

CwResult *cw_engine_record(const CwJob *job, const char *path, gboolean replace)
{
    gboolean is_captured = job->captures && job->captures->len > 0;
    CwResult *result = is_captured ? cw_result_new("record") : check_generated(job);
    g_autoptr(CwResult) launch = cw_result_new("record");
    g_autoptr(CwCluster) cluster =
        is_captured || result->targets[0] ? cw_launch(job, launch) : NULL;
    g_autoptr(GPtrArray) vectors = g_ptr_array_new_with_free_func((GDestroyNotify)cw_recorded_free);

    g_free(result->command);
    result->command = g_strdup("record");
    for (guint i = 0; i < launch->problems->len; i++)
        cw_result_add_problem(result, "%s", (const char *)launch->problems->pdata[i]);
    /* A target that does not run has not agreed. */
    if (!cluster || launch->problems->len > 0)
        return result;
    if (is_captured) {
        cw_result_set_targets(result, (const char *const *)launch->targets, launch->reference);
        record_captured(job, cluster, vectors, result);
    } else {
        record_generated(job, cluster, vectors, result);
    }
    if (vectors->len > 0)
        save(job->suite, vectors, path ? path : job->suite->recorded, replace, result);
    return result;
}
