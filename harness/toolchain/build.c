#include "toolchain/build.h"

#include "base/error.h"
#include "toolchain/cache.h"
#include "toolchain/compiler.h"
#include "toolchain/launch.h"
#include "toolchain/need.h"
#include "toolchain/plan.h"

#include <errno.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

/* One target's way from the codec to its build. */
typedef struct {
    CwBuild *build;
    CwRecipe *recipe;
    GPtrArray *outputs;
} Job;

typedef struct {
    const CwCodec *codec;
    CwProduct product;
    const char *folder;
    CwNinja *ninja;
} Workshop;

static void free_build(gpointer data)
{
    CwBuild *build = data;

    g_clear_error(&build->error);
    g_free(build->path);
    g_strfreev(build->argv);
    g_strfreev(build->envp);
    g_clear_pointer(&build->missing, g_ptr_array_unref);
    if (build->hold >= 0)
        cw_cache_unlock(build->hold);
    g_free(build);
}

static void clear_job(gpointer data)
{
    Job *job = data;

    cw_recipe_free(job->recipe);
    g_clear_pointer(&job->outputs, g_ptr_array_unref);
}

/* Each variant of a codec has its own folder, so that going back to one costs nothing. */
static char *make_folder(const CwCodec *codec, CwProduct product, GError **error)
{
    const GPtrArray *lists[] = { codec->sources, codec->include,    codec->cflags,
                                 codec->libs,    codec->pkg_config, codec->packages };
    g_autoptr(GChecksum) key = cw_cache_key_new();
    g_autofree char *choices = g_strdup_printf("%d %d", product, codec->compiler);

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        cw_cache_key_add_all(key, lists[i]);
    cw_cache_key_add(key, choices);
    cw_cache_key_add(key, codec->directory);
    cw_cache_key_add(key, codec->build);

    g_autofree char *name = cw_cache_key_name(key);
    return cw_cache_folder("builds", name, error);
}

static void prepare(gpointer data, gpointer context)
{
    Job *job = data;
    CwBuild *build = job->build;
    const Workshop *shop = context;

    build->missing = cw_need_list(build->target, shop->codec, shop->product == CW_PRODUCT_RUNNER);
    cw_need_keep_missing(build->missing);
    if (build->missing->len > 0)
        build->error = cw_need_error(build->missing);
    else
        job->recipe = cw_recipe_new(shop->codec, build->target, shop->folder, &build->error);
}

static char *collect_product(const Workshop *shop, const Job *job, GError **error)
{
    const GPtrArray *outputs = job->outputs;

    for (guint i = 0; i < outputs->len; i++) {
        g_autofree char *log = cw_ninja_failure(shop->ninja, outputs->pdata[i]);

        if (log == NULL)
            continue;

        /* A linker says little more of a foreign library than that it is in the wrong format. */
        gboolean is_link = i + 1 == outputs->len;
        if (!is_link || cw_launch_check_libraries(job->recipe, error))
            cw_compiler_fail(error, is_link ? "link" : "compile", log);
        return NULL;
    }
    return g_build_filename(shop->folder, outputs->pdata[outputs->len - 1], NULL);
}

static void remove_unused_copies(const char *folder, const char *kept)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;

    while (entries != NULL && (name = g_dir_read_name(entries)) != NULL) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (g_str_has_prefix(name, "runner-") && !g_str_equal(path, kept))
            cw_cache_remove(path);
    }
}

/* Gives the product a second name that stays when another run links a newer one. */
static char *pin(const char *product, CwLock *hold, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(product);
    struct stat about = { 0 };

    stat(product, &about);

    g_autofree char *path = g_strdup_printf("%s/runner-%ju", folder, (uintmax_t)about.st_ino);
    if (link(product, path) != 0 && errno != EEXIST) {
        cw_fail(error, CW_ERROR_MACHINE, "cannot write %s: %s", path, g_strerror(errno));
        return NULL;
    }
    remove_unused_copies(folder, path);
    *hold = cw_cache_hold(path, error);
    return *hold >= 0 ? g_steal_pointer(&path) : NULL;
}

static void finish(const Workshop *shop, const Job *job)
{
    CwBuild *build = job->build;
    g_autofree char *path = g_strdup(job->recipe->runner);

    if (job->outputs != NULL) {
        g_autofree char *product = collect_product(shop, job, &build->error);

        g_free(path);
        path = product != NULL ? pin(product, &build->hold, &build->error) : NULL;
    }
    if (path != NULL && shop->product == CW_PRODUCT_RUNNER)
        build->argv = cw_launch_arguments(job->recipe, path, &build->error);
    if (build->argv != NULL)
        build->envp = cw_launch_environment(job->recipe);
    if (build->error == NULL)
        build->path = g_steal_pointer(&path);
}

static gboolean run_jobs(Workshop *shop, GArray *jobs, guint parallel, GError **error)
{
    GThreadPool *pool = g_thread_pool_new(prepare, shop, (int)parallel, FALSE, NULL);

    for (guint i = 0; i < jobs->len; i++)
        g_thread_pool_push(pool, &g_array_index(jobs, Job, i), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);

    for (guint i = 0; i < jobs->len; i++) {
        Job *job = &g_array_index(jobs, Job, i);

        if (job->recipe != NULL &&
            (job->recipe->runner == NULL || shop->product == CW_PRODUCT_TYPES))
            job->outputs = cw_plan_add(shop->ninja, job->recipe, shop->product, &job->build->error);
    }
    if (!cw_ninja_run(shop->ninja, parallel, error))
        return FALSE;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);

        if (job->recipe != NULL && job->build->error == NULL)
            finish(shop, job);
    }
    return TRUE;
}

static GPtrArray *build_all(const CwCodec *codec, const GPtrArray *targets, CwProduct product,
                            guint parallel, GError **error)
{
    if (codec->sources->len == 0 && codec->runners == NULL) {
        cw_fail(error, CW_ERROR_INPUT,
                "there is no codec to build\nhint: list the adapter under codec.sources");
        return NULL;
    }

    g_autofree char *folder = make_folder(codec, product, error);
    g_auto(CwLock) lock = folder != NULL ? cw_cache_lock(folder, error) : -1;
    if (lock < 0)
        return NULL;
    cw_cache_prune_beside(folder);

    g_autoptr(GPtrArray) builds = g_ptr_array_new_with_free_func(free_build);
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    g_array_set_clear_func(jobs, clear_job);
    for (guint i = 0; i < targets->len; i++) {
        Job job = { .build = g_new(CwBuild, 1) };

        *job.build = (CwBuild){ .target = targets->pdata[i], .hold = -1 };
        g_ptr_array_add(builds, job.build);
        g_array_append_val(jobs, job);
    }

    g_autoptr(CwNinja) ninja = cw_ninja_new(folder);
    Workshop shop = { codec, product, folder, ninja };
    if (!run_jobs(&shop, jobs, parallel > 0 ? parallel : g_get_num_processors(), error))
        return NULL;
    return g_steal_pointer(&builds);
}

GPtrArray *cw_build_runners(const CwCodec *codec, const GPtrArray *targets, guint jobs,
                            GError **error)
{
    return build_all(codec, targets, CW_PRODUCT_RUNNER, jobs, error);
}

GPtrArray *cw_build_types(const CwCodec *codec, const GPtrArray *targets, guint jobs,
                          GError **error)
{
    return build_all(codec, targets, CW_PRODUCT_TYPES, jobs, error);
}
