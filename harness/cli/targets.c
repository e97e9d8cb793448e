#include "cli/command.h"

#include "base/error.h"
#include "base/path.h"
#include "base/words.h"
#include "cli/console.h"
#include "report/json.h"
#include "report/json_tree.h"
#include "toolchain/need.h"
#include "toolchain/selection.h"

static gboolean wants_matrix;
static gboolean wants_packages;

static const GOptionEntry entries[] = {
    { "matrix", 0, 0, G_OPTION_ARG_NONE, &wants_matrix,
      "Print a CI matrix, with a job for each target, as one line of JSON", NULL },
    { "packages", 0, 0, G_OPTION_ARG_NONE, &wants_packages,
      "Print the Debian packages that the targets need, the reference's too", NULL },
    G_OPTION_ENTRY_NULL,
};

static json_object *json_words(const GPtrArray *words)
{
    return cw_json_texts((const char *const *)words->pdata, words->len);
}

static GPtrArray *needs_of(const GPtrArray *targets, const CwCodec *codec)
{
    GPtrArray *needs = cw_need_list(targets->pdata[0], codec, TRUE);

    for (guint i = 1; i < targets->len; i++)
        g_ptr_array_extend_and_steal(needs, cw_need_list(targets->pdata[i], codec, TRUE));
    return needs;
}

static char *packages_of(const GPtrArray *targets, const CwCodec *codec)
{
    g_autoptr(GPtrArray) needs = needs_of(targets, codec);
    g_autoptr(GPtrArray) packages = cw_need_packages(needs);

    return cw_words_join(packages, " ");
}

/* Every job runs the reference, which therefore has a job of its own only when it is alone. */
static void print_matrix(GString *out, const GPtrArray *targets, const CwCodec *codec)
{
    g_autoptr(json_object) matrix = json_object_new_object();
    json_object *jobs = cw_json_set_array(matrix, "include");

    for (guint i = targets->len > 1 ? 1 : 0; i < targets->len; i++) {
        CwTarget *target = targets->pdata[i];
        g_autoptr(GPtrArray) pair = g_ptr_array_new();
        json_object *job = cw_json_push_object(jobs);

        g_ptr_array_add(pair, targets->pdata[0]);
        g_ptr_array_add(pair, target);

        g_autofree char *path = cw_path_for_display(target->path);
        g_autofree char *packages = packages_of(pair, codec);
        cw_json_set_text(job, "name", target->name);
        cw_json_set_text(job, "target", target->bundled ? target->name : path);
        cw_json_set_text(job, "packages", packages);
    }
    g_string_append_printf(out, "%s\n",
                           json_object_to_json_string_ext(matrix, JSON_C_TO_STRING_NOSLASHESCAPE));
}

static const char *runs_with(const CwTarget *target)
{
    return cw_target_is_native(target) || target->exe_wrapper[0] == NULL ? "native"
                                                                         : target->exe_wrapper[0];
}

static GPtrArray *missing_for(const CwTarget *target, const CwCodec *codec)
{
    GPtrArray *needs = cw_need_list(target, codec, TRUE);

    cw_need_keep_missing(needs);
    return needs;
}

static void print_json(GString *out, const CwSelection *selection, const CwCodec *codec)
{
    g_autoptr(json_object) document = json_object_new_object();

    cw_json_set_number(document, "format", CW_JSON_FORMAT);
    cw_json_set_text(document, "reference", ((const CwTarget *)selection->targets->pdata[0])->name);

    json_object *list = cw_json_set_array(document, "targets");
    for (guint i = 0; i < selection->targets->len; i++) {
        const CwTarget *target = selection->targets->pdata[i];
        g_autoptr(GPtrArray) needs = cw_need_list(target, codec, TRUE);
        g_autoptr(GPtrArray) packages = cw_need_packages(needs);
        g_autoptr(GPtrArray) missing = missing_for(target, codec);
        g_autoptr(GPtrArray) names = cw_need_names(missing);
        g_autofree char *command = cw_need_install_command(missing);
        json_object *entry = cw_json_push_object(list);

        cw_json_set_text(entry, "name", target->name);
        cw_json_set_text(entry, "description", target->description);
        cw_json_set_text(entry, "cross_file", target->path);
        cw_json_set_text(entry, "runs", runs_with(target));
        json_object_object_add(entry, "packages", json_words(packages));
        json_object_object_add(entry, "missing", json_words(names));
        cw_json_set_text(entry, "install", command);
    }
    json_object_object_add(document, "left_out", json_words(selection->left_out));
    cw_json_print(out, document);
}

static void print_row(GString *out, const CwTarget *target, const CwCodec *codec)
{
    g_autoptr(GPtrArray) missing = missing_for(target, codec);
    g_autoptr(GPtrArray) names = cw_need_names(missing);
    g_autofree char *list = cw_words_join(names, ", ");

    g_string_append_printf(out, "%-13s %-10s %-13s %s\n", target->name,
                           missing->len == 0 ? "ready" : "not ready", runs_with(target),
                           target->description != NULL ? target->description : target->path);
    if (missing->len > 0)
        g_string_append_printf(out, "%-13s lacks %s\n", "", list);
}

static void print_table(GString *out, const CwSelection *selection, const CwCodec *codec)
{
    g_autoptr(GPtrArray) missing = needs_of(selection->targets, codec);
    g_autofree char *left_out = cw_words_join(selection->left_out, ", ");

    for (guint i = 0; i < selection->targets->len; i++)
        print_row(out, selection->targets->pdata[i], codec);
    if (selection->left_out->len > 0)
        g_string_append_printf(out, "\nDebian has no build of the codec's packages for %s.\n",
                               left_out);
    cw_need_keep_missing(missing);

    g_autofree char *command = cw_need_install_command(missing);
    if (command != NULL)
        g_string_append_printf(out, "\nTo install what is lacking:\n  %s\n", command);
}

static gboolean run(const CwOptions *options, GError **error)
{
    if (wants_matrix && wants_packages)
        return cw_fail(error, CW_ERROR_USAGE,
                       "--matrix and --packages print different things\nhint: give one of them");

    g_autoptr(CwSuite) suite = cw_options_load_any_suite(options, error);
    if (suite == NULL)
        return FALSE;

    /* The matrix and the packages are those of a check; a plain listing shows what else there is.
     */
    if (suite->targets->len == 0 && !wants_matrix && !wants_packages)
        cw_words_add(suite->targets, "all", NULL);

    g_autoptr(CwSelection) selection =
        cw_selection_new(suite->targets, suite->reference, suite->codec, error);
    if (selection == NULL)
        return FALSE;

    g_autoptr(GString) out = g_string_new(NULL);
    if (wants_matrix) {
        print_matrix(out, selection->targets, suite->codec);
    } else if (wants_packages) {
        g_autofree char *packages = packages_of(selection->targets, suite->codec);

        g_string_append_printf(out, "%s\n", packages);
    } else {
        (options->format == CW_FORMAT_JSON ? print_json : print_table)(out, selection,
                                                                       suite->codec);
    }
    cw_console_print(out);
    return TRUE;
}

const CwCommand cw_targets_command = {
    .name = "targets",
    .summary = "List the targets, and what each lacks on this machine",
    .examples = "  crosswire targets\n"
                "  crosswire targets --matrix\n"
                "  sudo apt-get install $(crosswire targets --target s390x --packages)\n",
    .shared = CW_OPTIONS_SUITE | CW_OPTIONS_TARGETS | CW_OPTIONS_FORMAT,
    .options = entries,
    .run = run,
};
