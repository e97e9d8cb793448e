/*
 * Runs end-to-end cases, and prints TAP. The operands are case files, or folders that hold some.
 * ../cases/README.md has the format.
 */
#include "driver/expectation.h"
#include "report/escape.h"
#include "report/json.h"
#include "suite/document.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#define CASE_ENDING ".cases"
#define REPORT "case-report.json"

typedef struct {
    const CwYaml *test;
    const char *here;    /* the folder of the case's file */
    const char *scratch; /* the folder that its commands run in */
    GString *output;
} Run;

static guint case_count;
static guint failure_count;

/* Returns the exit status, or -1. Standard error goes with standard output. */
static int shell(const Run *run, const char *command, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_autoptr(GBytes) output = NULL;

    g_subprocess_launcher_set_cwd(launcher, run->scratch);
    g_subprocess_launcher_setenv(launcher, "HERE", run->here, TRUE);

    g_autoptr(GSubprocess) child =
        g_subprocess_launcher_spawn(launcher, error, "sh", "-ec", command, NULL);

    if (!child || !g_subprocess_communicate(child, NULL, NULL, &output, NULL, error))
        return -1;
    g_string_append_len(run->output, g_bytes_get_data(output, NULL),
                        (gssize)g_bytes_get_size(output));
    return g_subprocess_get_if_exited(child) ? g_subprocess_get_exit_status(child)
                                             : 128 + g_subprocess_get_term_sig(child);
}

static gboolean run_step(const Run *run, const char *key, const char *suffix, guint64 expected,
                         GError **error)
{
    const CwYaml *node = cw_yaml_get(run->test, key);
    const char *text = "";

    if (!node || !cw_yaml_text(node, key, &text, error))
        return !node;

    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_autofree char *command = g_strconcat(trimmed, suffix, NULL);
    int status = shell(run, command, error);

    return status >= 0 && ((guint64)status == expected ||
                           cw_yaml_fail(node, error, "'%s' exits with %d", key, status));
}

static gboolean check_output(const Run *run, const char *key, guint fewest, guint most,
                             GError **error)
{
    CwYaml *texts = cw_yaml_get(run->test, key);

    for (guint i = 0; i < cw_yaml_count(texts); i++) {
        const CwYaml *node = cw_yaml_item(texts, i);
        const char *text = "";
        guint times = 0;

        if (!cw_yaml_text(node, key, &text, error))
            return FALSE;
        for (const char *at = run->output->str; *at && (at = strstr(at, text)); at++)
            times++;
        if (times < fewest || times > most)
            return cw_yaml_fail(node, error, "the output has '%s' %u times", text, times);
    }
    return TRUE;
}

static gboolean check_report(const Run *run, GError **error)
{
    g_autofree char *path = g_build_filename(run->scratch, REPORT, NULL);
    g_autoptr(CwResult) result = cw_json_load(path, error);

    return result && cw_expectation_check(run->test, result, error);
}

static gboolean play(const Run *run, GError **error)
{
    static const char *const keys[] = { "name",   "needs",    "before", "run",    "exit",
                                        "errors", "warnings", "causes", "counts", "output",
                                        "once",   "absent",   "after",  NULL };
    gboolean has_report = cw_expectation_needs_report(run->test);
    guint64 status = 0;

    if (!cw_yaml_mapping(run->test, "a case", keys, error) ||
        !cw_yaml_unsigned(cw_yaml_get(run->test, "exit"), "exit", 0, 255, &status, error))
        return FALSE;
    if (!cw_yaml_get(run->test, "run"))
        return cw_yaml_fail(run->test, error, "this case has nothing to run");
    if (!run_step(run, "before", "", 0, error))
        return FALSE;
    g_string_truncate(run->output, 0);
    return run_step(run, "run", has_report ? " --report " REPORT : "", status, error) &&
           (!has_report || check_report(run, error)) &&
           check_output(run, "output", 1, G_MAXUINT, error) &&
           check_output(run, "once", 1, 1, error) && check_output(run, "absent", 0, 0, error) &&
           run_step(run, "after", "", 0, error);
}

static void print_failure(const char *name, const GError *error, const char *output)
{
    g_autoptr(GString) lines = g_string_new(NULL);

    cw_escape_lines(lines, output, "#   ");
    g_print("not ok %u - %s\n", case_count, name);
    g_printerr("# %s\n#   %s\n", error->message, lines->str);
    failure_count++;
}

static void run_case(const CwYaml *test, const char *here, const char *file)
{
    const CwYaml *title = cw_yaml_get(test, "name");
    g_autofree char *name =
        g_strdup_printf("%s: %s", file, title && title->text ? title->text : "");
    g_autofree char *scratch = g_strdup_printf("case %u", ++case_count);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    const Run run = { test, here, scratch, output };

    g_mkdir(scratch, 0700);
    if (!run_step(&run, "needs", "", 0, NULL))
        g_print("ok %u - %s # SKIP needs: %s\n", case_count, name,
                cw_yaml_get(test, "needs")->text);
    else if (play(&run, &error))
        g_print("ok %u - %s\n", case_count, name);
    else
        print_failure(name, error, output->str);
}

static void run_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CwYaml) cases = cw_document_load(path, &error);
    g_autofree char *here = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);

    if (!cases) {
        case_count++;
        print_failure(file, error, "");
    }
    for (guint i = 0; i < cw_yaml_count(cases); i++)
        run_case(cw_yaml_item(cases, i), here, file);
}

static void run_folder(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    GList *paths = NULL;

    for (const char *name; folder && (name = g_dir_read_name(folder));)
        paths =
            g_list_insert_sorted(paths, g_build_filename(path, name, NULL), (GCompareFunc)strcmp);
    for (const GList *item = paths; item; item = item->next) {
        if (g_str_has_suffix(item->data, CASE_ENDING))
            run_file(item->data);
        else
            run_folder(item->data);
    }
    g_list_free_full(paths, g_free);
}

int main(int argc, char **argv)
{
    g_print("TAP version 13\n");
    for (int i = 1; i < argc; i++) {
        if (g_str_has_suffix(argv[i], CASE_ENDING))
            run_file(argv[i]);
        else
            run_folder(argv[i]);
    }
    g_print("1..%u\n", case_count);
    return failure_count == 0 && case_count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
