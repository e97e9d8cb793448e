#include "suite/suite.h"

#include "base/data.h"
#include "base/error.h"
#include "base/nearest.h"
#include "suite/codec_keys.h"
#include "suite/document.h"
#include "suite/lists.h"
#include "suite/traffic_keys.h"
#include "toolchain/target.h"

#define ACCEPTED_FILE "crosswire-accepted.yaml"
#define RECORDED "recorded"

enum { LONGEST_TIMEOUT = 24 * 60 * 60 };

static void set_home(CwSuite *suite, const char *folder)
{
    g_free(suite->home);
    g_free(suite->recorded);
    g_free(suite->accepted);
    suite->home = g_canonicalize_filename(folder, NULL);
    suite->recorded = g_build_filename(suite->home, "vectors", RECORDED ".yaml", NULL);
    suite->accepted = g_build_filename(suite->home, ACCEPTED_FILE, NULL);
}

CwSuite *cw_suite_new(const char *directory)
{
    CwSuite *suite = g_new0(CwSuite, 1);

    suite->codec = cw_codec_new(directory);
    suite->targets = g_ptr_array_new_with_free_func(g_free);
    suite->listed = g_ptr_array_new_with_free_func(g_free);
    suite->traffic = g_ptr_array_new_with_free_func((GDestroyNotify)cw_traffic_free);
    suite->vectors = g_ptr_array_new_with_free_func(g_free);
    suite->captures = g_ptr_array_new_with_free_func(g_free);
    suite->unmatched = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    set_home(suite, directory);
    return suite;
}

void cw_suite_free(CwSuite *suite)
{
    g_free(suite->path);
    g_free(suite->home);
    cw_codec_free(suite->codec);
    g_ptr_array_unref(suite->targets);
    g_ptr_array_unref(suite->listed);
    g_free(suite->reference);
    g_ptr_array_unref(suite->traffic);
    g_ptr_array_unref(suite->vectors);
    g_ptr_array_unref(suite->captures);
    g_ptr_array_unref(suite->unmatched);
    g_free(suite->recorded);
    g_free(suite->accepted);
    g_free(suite);
}

/* A bundled target's name, or the absolute path of a cross file. */
static char *read_target(const CwSuite *suite, const CwYaml *node, GError **error)
{
    const char *name = "";

    if (!cw_yaml_text(node, "a target", &name, error))
        return NULL;
    if (g_str_equal(name, "all") || g_strv_contains(cw_target_bundled_names(), name))
        return g_strdup(name);

    g_autofree char *path = g_canonicalize_filename(name, suite->codec->directory);

    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    if (strchr(name, ','))
        cw_yaml_fail_value(node, "targets", "is one text\nhint: put a list in brackets", error);
    else if (strpbrk(name, "./"))
        cw_yaml_fail(node, error, "there is no cross file %s", path);
    else
        cw_yaml_fail_unknown(node, "target", cw_target_bundled_names(), error);
    return NULL;
}

static gboolean read_targets(CwSuite *suite, const CwYaml *document, GError **error)
{
    CwYaml *targets = cw_yaml_get(document, "targets");
    const CwYaml *reference = cw_yaml_get(document, "reference");

    for (guint i = 0; i < cw_yaml_count(targets); i++) {
        char *name = read_target(suite, cw_yaml_item(targets, i), error);

        if (!name)
            return FALSE;
        g_ptr_array_add(suite->targets, name);
        g_ptr_array_add(suite->listed, g_strdup(name));
    }
    suite->reference = reference ? read_target(suite, reference, error) : NULL;
    return !reference || suite->reference;
}

static gboolean read_settings(CwSuite *suite, const CwYaml *document, GError **error)
{
    static const char *const wires[] = { "canonical", "native", NULL };
    const char *accepted = ACCEPTED_FILE;
    guint64 timeout = 0;
    guint wire = 0;

    if (!cw_yaml_choice(cw_yaml_get(document, "wire"), "wire", wires, &wire, error) ||
        !cw_yaml_text(cw_yaml_get(document, "accepted"), "accepted", &accepted, error) ||
        !cw_yaml_unsigned(cw_yaml_get(document, "timeout"), "timeout", 1, LONGEST_TIMEOUT, &timeout,
                          error))
        return FALSE;
    suite->native_wire = wire == 1;
    suite->timeout = (double)timeout;
    g_free(suite->accepted);
    suite->accepted = g_canonicalize_filename(accepted, suite->home);
    return TRUE;
}

/* Recorded vectors go where an entry of `vectors` will find them, if there is such a place. */
static void choose_recorded(CwSuite *suite, CwYaml *entries)
{
    for (guint i = 0; i < cw_yaml_count(entries); i++) {
        g_autoptr(GString) name = g_string_new(cw_yaml_item(entries, i)->text);
        const char *star = strchr(name->str, '*');

        if (star && !strchr(star, '/'))
            g_string_replace(name, "*", star[1] ? RECORDED : RECORDED ".yaml", 1);

        g_autofree char *path = g_canonicalize_filename(name->str, suite->home);

        if (!strpbrk(name->str, "*?[$") &&
            (strstr(name->str, RECORDED) || !g_file_test(path, G_FILE_TEST_EXISTS))) {
            g_free(suite->recorded);
            suite->recorded = g_steal_pointer(&path);
            return;
        }
    }
}

gboolean cw_suite_read(CwSuite *suite, const CwYaml *document, GError **error)
{
    static const char *const keys[] = { "format",   "codec",   "targets", "reference",
                                        "traffic",  "wire",    "vectors", "captures",
                                        "accepted", "timeout", NULL };
    const char *directory = suite->codec->directory;

    if (document->type == CW_YAML_NULL)
        return TRUE;
    if (g_str_equal(suite->home, directory))
        choose_recorded(suite, cw_yaml_get(document, "vectors"));
    return cw_yaml_check_format(document, error) &&
           cw_yaml_mapping(document, "a suite", keys, error) &&
           read_targets(suite, document, error) && read_settings(suite, document, error) &&
           cw_traffic_keys_read(cw_yaml_get(document, "traffic"), suite->traffic, error) &&
           cw_codec_keys_read(cw_yaml_get(document, "codec"), suite->codec, error) &&
           cw_lists_files(document, "vectors", directory, suite->vectors, suite->unmatched,
                          error) &&
           cw_lists_files(document, "captures", directory, suite->captures, suite->unmatched,
                          error);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void fail_unknown(const char *name, const char *bundle, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(bundle, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(bundle, entry, CW_SUITE_FILE, NULL);

        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(names, g_strdup(entry));
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);

    g_autofree char *hint = cw_nearest_hint(name, (const char *const *)names->pdata);

    cw_fail(error, CW_ERROR_USAGE,
            "'%s' is no suite file, no folder with a " CW_SUITE_FILE " and no bundled suite\n"
            "hint: of the bundled suites, %s",
            name, hint);
}

static char *locate(const char *name, GError **error)
{
    if (!name) {
        if (g_file_test(CW_SUITE_FILE, G_FILE_TEST_EXISTS))
            return g_strdup(CW_SUITE_FILE);
        cw_fail(error, CW_ERROR_USAGE,
                "there is no " CW_SUITE_FILE " in this folder\n"
                "hint: name a suite with --suite, or make one with 'crosswire init'");
        return NULL;
    }

    g_autofree char *bundle = cw_data_path("vectors");
    g_autofree char *inside = g_build_filename(name, CW_SUITE_FILE, NULL);
    g_autofree char *bundled = g_build_filename(bundle, inside, NULL);

    if (g_file_test(inside, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&inside);
    if (g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(name, G_FILE_TEST_IS_DIR))
        return g_strdup(name);
    if (!strchr(name, '/') && g_file_test(bundled, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&bundled);
    fail_unknown(name, bundle, error);
    return NULL;
}

CwSuite *cw_suite_load(const char *name, GError **error)
{
    if (name && cw_suite_is_source(name))
        return cw_suite_from_sources((const char *const[]){ name, NULL }, error);

    g_autofree char *path = locate(name, error);
    g_autoptr(CwYaml) document = path ? cw_document_load(path, error) : NULL;

    if (!document)
        return NULL;

    g_autofree char *directory = g_path_get_dirname(path);
    g_autoptr(CwSuite) suite = cw_suite_new(directory);

    gboolean is_bundled = name && !g_path_is_absolute(name) && g_path_is_absolute(path);

    suite->path = g_canonicalize_filename(path, NULL);
    if (is_bundled)
        set_home(suite, ".");
    return cw_suite_read(suite, document, error) ? g_steal_pointer(&suite) : NULL;
}

gboolean cw_suite_set_sources(CwSuite *suite, const char *const *sources, GError **error)
{
    g_clear_pointer(&suite->codec->runners, g_free);
    g_ptr_array_set_size(suite->codec->sources, 0);
    for (; *sources; sources++) {
        if (!g_file_test(*sources, G_FILE_TEST_IS_REGULAR))
            return cw_fail(error, CW_ERROR_USAGE, "there is no file %s", *sources);
        g_ptr_array_add(suite->codec->sources, g_canonicalize_filename(*sources, NULL));
    }
    return TRUE;
}

CwSuite *cw_suite_from_sources(const char *const *sources, GError **error)
{
    g_autofree char *directory = g_path_get_dirname(sources[0]);
    g_autoptr(CwSuite) suite = cw_suite_new(directory);

    set_home(suite, ".");
    return cw_suite_set_sources(suite, sources, error) ? g_steal_pointer(&suite) : NULL;
}

gboolean cw_suite_is_source(const char *name)
{
    static const char *const endings[] = { ".c", ".cc", ".cpp", ".cxx", ".c++", ".C", NULL };
    const char *ending = strrchr(name, '.');

    return ending && g_strv_contains(endings, ending);
}

gboolean cw_suite_has_codec(const CwSuite *suite)
{
    return suite->codec->sources->len > 0 || suite->codec->runners;
}
