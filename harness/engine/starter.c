#include "engine/starter.h"

#include "base/data.h"
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "base/words.h"
#include "engine/skeleton.h"
#include "suite/scalar.h"

static void write_list(GString *out, const char *key, const GPtrArray *items)
{
    if (items->len == 0)
        return;
    g_string_append_printf(out, "  %s: [", key);
    for (guint i = 0; i < items->len; i++) {
        g_string_append(out, i > 0 ? ", " : "");
        cw_scalar_write_name(out, items->pdata[i]);
    }
    g_string_append(out, "]\n");
}

static void write_build_keys(GString *out, const CwCodec *codec, const char *folder)
{
    g_autoptr(GPtrArray) include = cw_words_new();
    g_autoptr(GPtrArray) cflags = cw_words_new();

    for (guint i = 0; i < codec->sources->len; i++) {
        g_autofree char *parent = g_path_get_dirname(codec->sources->pdata[i]);
        g_autofree char *way = cw_path_relative(parent, folder);

        cw_words_add_once(include, way);
    }
    for (guint i = 0; i < codec->cflags->len; i++) {
        const char *flag = codec->cflags->pdata[i];
        g_autofree char *way =
            g_str_has_prefix(flag, "-I") ? cw_path_relative(flag + 2, folder) : NULL;

        cw_words_add_once(way ? include : cflags, way ? way : flag);
    }
    write_list(out, "include", include);
    write_list(out, "cflags", cflags);
}

static GString *make_suite(const CwSuite *suite, const char *adapter, const char *folder)
{
    GString *out = g_string_new("format: 1\ncodec:\n");

    g_string_append_printf(out, "  sources: [%s]   # add the files of your encoder and decoder\n",
                           adapter);
    write_build_keys(out, suite->codec, folder);
    g_string_append(out,
                    "vectors: [vectors/*.yaml]\n"
                    "\n"
                    "# Without a list, six targets run; 'crosswire targets' shows all of them.\n"
                    "# targets: [x86_64, armhf, s390x]\n"
                    "\n"
                    "# To replay captures, say how their traffic is cut into messages.\n"
                    "# captures: [captures/*.pcap]\n"
                    "# traffic:\n"
                    "#   tcp: [7000]\n"
                    "#   length: {offset: 0, size: 4, order: big, add: 4}\n"
                    "#   id: {offset: 4, size: 2, order: big}\n");
    return out;
}

static GString *make_vectors(void)
{
    return g_string_new(
        "# Vectors that you write. 'crosswire record' keeps its own in recorded.yaml.\n"
        "format: 1\n"
        "vectors:\n"
        "#  - name: typical\n"
        "#    message: status\n"
        "#    fields: {id: 7, load: 2}\n"
        "#    wire: \"00000007 0002\"\n");
}

static GString *make_adapter(const CwJob *job, const char *const *types, GError **error)
{
    if (job->suite->codec->sources->len == 0) {
        g_autofree char *sample = cw_data_path("targets/adapters/starter/adapter.c");

        return cw_file_read(sample, error);
    }

    g_autoptr(CwResult) result = cw_result_new("init");
    g_autoptr(CwCatalog) catalog = cw_catalog_new(job, types, result);

    if (result->problems->len == 0)
        return cw_skeleton_new(catalog, job->suite->codec->sources, types == NULL);
    cw_fail(error, CW_ERROR_CODEC, "%s", (const char *)result->problems->pdata[0]);
    return NULL;
}

static gboolean has_cpp_header(const GPtrArray *headers)
{
    for (guint i = 0; i < headers->len; i++)
        if (g_regex_match_simple("\\.(hh|hpp|hxx|h\\+\\+|H)$", headers->pdata[i], 0, 0))
            return TRUE;
    return FALSE;
}

static GString *describe(const GPtrArray *paths, gboolean is_sample, const char *folder)
{
    g_autofree char *list = cw_words_join(paths, ", ");
    g_autoptr(GPtrArray) words = cw_words_new();

    cw_words_add(words, "crosswire", "check", g_str_equal(folder, ".") ? NULL : folder, NULL);

    g_autofree char *command = cw_words_quote(words);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "wrote %s\nnext: ", list);
    if (is_sample)
        g_string_append_printf(
            text, "run '%s', then put your own messages in place of the sample\n", command);
    else
        g_string_append_printf(text, "make the functions in %s call your codec, then run '%s'\n",
                               (const char *)paths->pdata[1], command);
    return text;
}

GString *cw_starter_write(const CwJob *job, const char *const *types, const char *folder,
                          GError **error)
{
    const GPtrArray *headers = job->suite->codec->sources;
    const char *const names[] = { CW_SUITE_FILE,
                                  has_cpp_header(headers) ? "adapter.cc" : "adapter.c",
                                  "vectors/own.yaml" };
    g_autoptr(GPtrArray) paths = cw_words_new();

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        g_autofree char *shown = cw_path_for_display(path);

        if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
            cw_fail(error, CW_ERROR_USAGE,
                    "%s exists, so nothing was written\nhint: name another folder with --output",
                    shown);
            return NULL;
        }
        cw_words_add(paths, shown, NULL);
    }

    g_autoptr(GString) suite = make_suite(job->suite, names[1], folder);
    g_autoptr(GString) adapter = make_adapter(job, types, error);
    g_autoptr(GString) vectors = make_vectors();

    if (!adapter || !cw_file_create(paths->pdata[1], adapter, error) ||
        !cw_file_create(paths->pdata[2], vectors, error) ||
        !cw_file_create(paths->pdata[0], suite, error))
        return NULL;
    return describe(paths, headers->len == 0, folder);
}
