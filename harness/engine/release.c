#include "engine/release.h"

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "base/words.h"
#include "suite/inventory.h"
#include "toolchain/cache.h"
#include "toolchain/tool.h"

typedef struct {
    char *root; /* of the work tree */
    char *commit;
    char *tree; /* the copy */
} Release;

static void clear_release(Release *release)
{
    g_free(release->root);
    g_free(release->commit);
    g_free(release->tree);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Release, clear_release)

/* Returns the one line that it prints. `index` is an index file to use in place of the user's. */
static char *git(const char *folder, const char *index, const char *const *arguments,
                 GError **error)
{
    g_autoptr(GPtrArray) words = cw_words_new();
    g_autoptr(GPtrArray) settings = cw_words_new();

    cw_words_add(words, "git", "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false",
                 NULL);
    cw_words_add_list(words, (GStrv)arguments);
    if (index)
        cw_words_add_printf(settings, "GIT_INDEX_FILE=%s", index);

    char *output = cw_tool_run(words, folder, settings, error);

    return output ? g_strchomp(output) : NULL;
}

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static gboolean find_commit(Release *release, const char *folder, const char *ref, GError **error)
{
    g_autofree char *object = g_strconcat(ref, "^{commit}", NULL);
    g_autofree char *way_up = git(folder, NULL, WORDS("rev-parse", "--show-cdup"), error);

    if (!way_up) {
        g_prefix_error(error, "--against needs the suite to be in a git repository: ");
        return FALSE;
    }
    release->root = g_canonicalize_filename(way_up, folder);
    release->commit =
        git(folder, NULL, WORDS("rev-parse", "--verify", "--end-of-options", object), NULL);
    return release->commit || cw_fail(error, CW_ERROR_USAGE,
                                      "the repository has no commit '%s'\nhint: a shallow clone "
                                      "may lack it; try 'git fetch --tags --unshallow'",
                                      ref);
}

/* The copy's file for one of the work tree. What lies outside the repository is its own. */
static char *counterpart(const Release *release, const char *path)
{
    g_autofree char *way = cw_path_relative(path, release->root);

    return g_str_has_prefix(way, "../") ? g_strdup(path)
                                        : g_canonicalize_filename(way, release->tree);
}

static gboolean has_file(const Release *release, const char *path)
{
    g_autofree char *way = cw_path_relative(path, release->root);
    g_autofree char *object = g_strconcat(release->commit, ":", way, NULL);
    g_autofree char *output = git(release->root, NULL, WORDS("cat-file", "-e", object), NULL);

    return output != NULL;
}

static gboolean lend_files(const Release *release, const CwSuite *suite, GError **error)
{
    g_autoptr(GPtrArray) files = cw_inventory_files(suite);

    for (guint i = 0; i < files->len; i++) {
        g_autofree char *copy = counterpart(release, files->pdata[i]);

        if (g_file_test(copy, G_FILE_TEST_EXISTS))
            continue;

        g_autoptr(GString) text = cw_file_read(files->pdata[i], error);

        if (!text || !cw_file_create(copy, text, error))
            return FALSE;
    }
    return TRUE;
}

/* `git archive` would leave out what is marked export-ignore, as tests often are. */
static gboolean check_out(const Release *release, const char *folder, GError **error)
{
    g_autofree char *index = g_build_filename(folder, "index", NULL);
    g_autofree char *prefix = g_strconcat("--prefix=", release->tree, "/", NULL);
    g_autofree char *read = git(release->root, index, WORDS("read-tree", release->commit), error);
    g_autofree char *written =
        read ? git(release->root, index, WORDS("checkout-index", "--all", "--force", prefix), error)
             : NULL;

    return written != NULL;
}

static gboolean make_tree(Release *release, const CwSuite *suite, GError **error)
{
    gboolean is_older = !suite->path || !has_file(release, suite->path);
    g_autofree char *lent = is_older ? cw_inventory_fingerprint(suite) : NULL;
    g_autofree char *name = g_strconcat(release->commit, lent ? "-" : NULL, lent, NULL);
    g_autofree char *folder = cw_cache_folder("revisions", name, error);
    g_auto(CwLock) lock = folder ? cw_cache_lock(folder, error) : -1;

    if (lock < 0)
        return FALSE;

    g_autofree char *stamp = g_build_filename(folder, "complete", NULL);
    g_autoptr(GString) nothing = g_string_new(NULL);

    release->tree = g_build_filename(folder, "tree", NULL);
    cw_cache_prune_beside(folder);
    return g_file_test(stamp, G_FILE_TEST_EXISTS) ||
           (check_out(release, folder, error) && (!is_older || lend_files(release, suite, error)) &&
            cw_file_create(stamp, nothing, error));
}

static CwSuite *load_counterpart(const Release *release, const CwSuite *suite, GError **error)
{
    if (suite->path) {
        g_autofree char *path = counterpart(release, suite->path);

        return cw_suite_load(path, error);
    }

    g_autoptr(GPtrArray) sources = cw_words_new();

    for (guint i = 0; i < suite->codec->sources->len; i++)
        g_ptr_array_add(sources, counterpart(release, suite->codec->sources->pdata[i]));
    return cw_suite_from_sources((const char *const *)sources->pdata, error);
}

CwSuite *cw_release_load(const CwSuite *suite, const char *ref, const GPtrArray *cflags,
                         GError **error)
{
    g_auto(Release) release = { 0 };

    if (!find_commit(&release, suite->codec->directory, ref, error))
        return NULL;

    CwSuite *old =
        make_tree(&release, suite, error) ? load_counterpart(&release, suite, error) : NULL;

    if (!old)
        g_prefix_error(error, "%s: ", ref);
    for (guint i = 0; old && i < cflags->len; i++) {
        const char *flag = cflags->pdata[i];
        g_autofree char *folder =
            g_str_has_prefix(flag, "-I") ? counterpart(&release, flag + 2) : NULL;

        g_ptr_array_add(old->codec->cflags,
                        folder ? g_strconcat("-I", folder, NULL) : g_strdup(flag));
    }
    return old;
}
