#include "engine/launch.h"

#include "base/nearest.h"
#include "toolchain/build.h"
#include "toolchain/selection.h"

enum { DEFAULT_TIMEOUT_MS = 5000 };

gboolean cw_job_wants(const CwJob *job, const CwMessage *message)
{
    return !job->messages || job->messages->len == 0 ||
           (message && g_ptr_array_find_with_equal_func((GPtrArray *)job->messages, message->name,
                                                        g_str_equal, NULL));
}

void cw_job_progress(const CwJob *job, const char *format, ...)
{
    va_list arguments;

    if (!job->progress)
        return;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    job->progress(text);
}

/* Peers that could not start, by the reason, so that one cause is told once. */
typedef struct {
    GPtrArray *reasons;
    GPtrArray *names;
} Failures;

static void add_failure(Failures *failures, const char *name, const GError *error)
{
    guint place = 0;

    if (g_ptr_array_find_with_equal_func(failures->reasons, error->message, g_str_equal, &place)) {
        g_autofree char *before = failures->names->pdata[place];

        failures->names->pdata[place] = g_strconcat(before, ", ", name, NULL);
        return;
    }
    g_ptr_array_add(failures->reasons, g_strdup(error->message));
    g_ptr_array_add(failures->names, g_strdup(name));
}

static void start_peers(const CwJob *job, const CwRevision *revision, const GPtrArray *targets,
                        GPtrArray *peers, Failures *failures, CwResult *result)
{
    g_autoptr(GError) error = NULL;
    const CwCodec *codec = revision ? revision->codec : job->suite->codec;
    g_autofree char *prefix = revision ? g_strconcat(revision->name, ": ", NULL) : g_strdup("");
    g_autoptr(GPtrArray) builds = cw_build_runners(codec, targets, job->jobs, &error);

    if (!builds) {
        cw_result_add_problem(result, "%s%s", prefix, error->message);
        return;
    }

    g_autoptr(GPtrArray) errors = cw_build_errors(builds);
    for (guint i = 0; i < errors->len; i++)
        cw_result_add_problem(result, "%s%s", prefix, ((const GError *)errors->pdata[i])->message);
    for (guint i = 0; i < builds->len; i++) {
        const CwBuild *build = builds->pdata[i];
        g_autofree char *name = g_strconcat(build->target->name, revision ? "@" : NULL,
                                            revision ? revision->name : NULL, NULL);
        CwPeer *peer = build->error
                           ? NULL
                           : cw_peer_start(name, build->path, (const char *const *)build->argv,
                                           (const char *const *)build->envp, NULL, &error);

        if (peer) {
            peer->target =
                g_strdup(build->target->bundled ? build->target->name : build->target->path);
            peer->builds = g_ptr_array_ref(builds);
            g_ptr_array_add(peers, peer);
        } else if (error) {
            add_failure(failures, name, error);
            g_clear_error(&error);
        }
    }
}

static GPtrArray *run_peers(const CwJob *job, const GPtrArray *targets, CwResult *result)
{
    GPtrArray *peers = g_ptr_array_new_with_free_func((GDestroyNotify)cw_peer_free);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Failures failures = { reasons, names };

    cw_job_progress(job, "building for %u targets", targets->len);
    start_peers(job, NULL, targets, peers, &failures, result);
    if (job->revision && peers->len > 0)
        start_peers(job, job->revision, targets, peers, &failures, result);
    for (guint i = 0; i < peers->len;) {
        g_autoptr(GError) error = NULL;

        if (cw_peer_greet(peers->pdata[i], &error)) {
            i++;
            continue;
        }
        add_failure(&failures, ((const CwPeer *)peers->pdata[i])->name, error);
        g_ptr_array_remove_index(peers, i);
    }
    for (guint i = 0; i < reasons->len; i++)
        cw_result_add_problem(result, "%s: %s", (const char *)names->pdata[i],
                              (const char *)reasons->pdata[i]);
    return peers;
}

static CwSelection *select_targets(const CwJob *job, CwResult *result)
{
    const CwSuite *suite = job->suite;
    const GPtrArray *names = job->targets && job->targets->len > 0 ? job->targets : suite->targets;
    g_autoptr(GError) error = NULL;
    g_autoptr(CwSelection) selection =
        cw_selection_new(names, suite->reference, suite->codec, &error);

    if (!selection) {
        cw_result_add_problem(result, "%s", error->message);
        return NULL;
    }
    if (job->reference_only) {
        g_ptr_array_set_size(selection->targets, 1);
    } else if (selection->left_out->len > 0) {
        g_ptr_array_add(selection->left_out, NULL);

        g_autofree char *list = g_strjoinv(", ", (char **)selection->left_out->pdata);
        cw_result_add_note(
            result, "left out, since Debian has no build of the packages for them: %s", list);
    }
    if (selection->targets->len * (job->revision ? 2 : 1) > CW_MAX_PEERS) {
        cw_result_add_problem(
            result, "one run takes at most %d builds\nhint: split the targets over several runs",
            CW_MAX_PEERS);
        return NULL;
    }
    return g_steal_pointer(&selection);
}

static gboolean check_messages(const CwJob *job, const CwCluster *cluster, CwResult *result)
{
    g_autofree const char **names = g_new0(const char *, cluster->messages->len + 1);

    if (cluster->messages->len == 0) {
        cw_result_add_problem(
            result, "the codec declares no message\nhint: an adapter includes <crosswire.h> "
                    "and has a CW_MESSAGE for each; `crosswire init` writes a first one");
        return FALSE;
    }
    for (guint i = 0; i < cluster->messages->len; i++)
        names[i] = ((const CwMessage *)cluster->messages->pdata[i])->name;
    for (guint i = 0; job->messages && i < job->messages->len; i++) {
        const char *name = job->messages->pdata[i];

        if (!cw_cluster_message(cluster, name)) {
            g_autofree char *hint = cw_nearest_hint(name, names);

            cw_result_add_problem(result, "the adapter has no message '%s'\nhint: %s", name, hint);
            return FALSE;
        }
    }
    return TRUE;
}

static guint timeout_of(const CwJob *job)
{
    if (job->timeout_ms > 0)
        return job->timeout_ms;
    return job->suite->timeout > 0 ? (guint)MAX(job->suite->timeout * 1000, 1) : DEFAULT_TIMEOUT_MS;
}

CwCluster *cw_launch(const CwJob *job, CwResult *result)
{
    if (!cw_suite_has_codec(job->suite)) {
        cw_result_add_problem(result,
                              "the suite has no codec\nhint: list the adapter under codec.sources");
        return NULL;
    }

    g_autoptr(CwSelection) selection = select_targets(job, result);
    g_autoptr(GPtrArray) peers = selection ? run_peers(job, selection->targets, result) : NULL;
    if (!peers || peers->len == 0)
        return NULL;

    const char *reference = ((const CwTarget *)selection->targets->pdata[0])->name;
    if (!g_str_equal(((const CwPeer *)peers->pdata[0])->name, reference))
        return NULL;

    g_autoptr(GError) error = NULL;
    g_autoptr(CwCluster) cluster =
        cw_cluster_new(g_steal_pointer(&peers), 0, timeout_of(job), &error);
    if (!cluster) {
        cw_result_add_problem(result, "%s", error->message);
        return NULL;
    }

    g_auto(GStrv) names = cw_cluster_names(cluster, cluster->all);
    cw_result_set_targets(result, (const char *const *)names, reference);
    return check_messages(job, cluster, result) ? g_steal_pointer(&cluster) : NULL;
}
