#include "toolchain/ninja.h"

#include "base/error.h"
#include "base/words.h"
#include "toolchain/cache.h"
#include "toolchain/tool.h"

#include <string.h>
#include <unistd.h>

struct CwNinja {
    char *folder;
    GString *manifest;
    GHashTable *outputs;
};

/* An output is removed first, so that a failed step leaves none and a running one is not touched.
 */
static const char rules[] =
    "rule compile\n"
    "  command = rm -f $out; $words -MD -MF $out.d -o $out >$out.log 2>&1 # $stamp\n"
    "  depfile = $out.d\n"
    "  deps = gcc\n"
    "rule link\n"
    "  command = rm -f $out; $words -Wl,--dependency-file=$out.d -o $out >$out.log 2>&1"
    " # $stamp\n"
    "  depfile = $out.d\n"
    "  deps = gcc\n"
    "rule shared\n"
    "  command = $words -o $out.$$$$ >$out.log 2>&1 && mv $out.$$$$ $out\n"
    "  generator = 1\n";

CwNinja *cw_ninja_new(const char *folder)
{
    CwNinja *ninja = g_new(CwNinja, 1);

    ninja->folder = g_strdup(folder);
    ninja->manifest = g_string_new(rules);
    ninja->outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return ninja;
}

void cw_ninja_free(CwNinja *ninja)
{
    g_free(ninja->folder);
    g_string_free(ninja->manifest, TRUE);
    g_hash_table_unref(ninja->outputs);
    g_free(ninja);
}

void cw_ninja_add(CwNinja *ninja, CwStep step, const char *output, const GPtrArray *command,
                  const GPtrArray *inputs, const char *stamp)
{
    static const char *const names[] = {
        [CW_STEP_COMPILE] = "compile", [CW_STEP_LINK] = "link", [CW_STEP_SHARED] = "shared"
    };

    if (!g_hash_table_add(ninja->outputs, g_strdup(output)))
        return;

    g_autofree char *quoted = cw_words_quote(command);
    g_autofree char *needed = inputs != NULL ? cw_words_join(inputs, " ") : g_strdup("");
    g_autoptr(GString) words = g_string_new(g_strdelimit(quoted, "\r\n", ' '));
    g_string_replace(words, "$", "$$", 0);
    g_string_append_printf(ninja->manifest, "build %s: %s %s\n  words = %s\n  stamp = %s\n", output,
                           names[step], needed, words->str, stamp);
}

static char *path_of(const CwNinja *ninja, const char *output, const char *ending)
{
    return g_strconcat(ninja->folder, "/", output, ending, NULL);
}

/* These files need not wait for the disk. GLib does not truncate a file when it writes this way. */
static gboolean write_file(const char *path, const char *text, GError **error)
{
    unlink(path);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static char *call(const CwNinja *ninja, const char *first, const char *second, GError **error)
{
    g_autoptr(GPtrArray) command = cw_words_new();
    g_autoptr(GPtrArray) settings = cw_words_new();

    cw_words_add(command, "ninja", first, second, NULL);
    cw_words_add(settings, "LC_ALL=C", NULL);
    return cw_tool_run(command, ninja->folder, settings, error);
}

/*
 * ninja only sees inputs that became newer. A package upgrade, `mv` or `cp -p`
 * brings an older file, so each output also has a note of exactly what it read.
 */
typedef struct {
    char *note;     /* the file that holds the signature */
    char *expected; /* the signature of the inputs as they are now */
    gint64 changed; /* when the last of them changed */
} Inputs;

typedef void (*Visit)(const char *output, const Inputs *inputs, gint64 started);

/* `paragraph` is a line that names the output, then an indented line for each input. */
static void visit_output(const CwNinja *ninja, const char *paragraph, Visit visit, gint64 started)
{
    g_auto(GStrv) lines = g_strsplit(paragraph, "\n    ", -1);
    g_autofree char *name = g_strndup(paragraph, strcspn(paragraph, ":"));
    g_autoptr(GChecksum) key = cw_cache_key_new();
    gint64 changed = 0;

    if (!g_hash_table_contains(ninja->outputs, name))
        return;
    for (GStrv input = lines + 1; *input != NULL; input++) {
        gint64 time = g_path_is_absolute(*input) ? cw_cache_key_add_file(key, *input) : 0;

        changed = MAX(changed, time);
    }

    g_autofree char *output = path_of(ninja, name, "");
    g_autofree char *note = path_of(ninja, name, ".inputs");
    g_autofree char *expected = cw_cache_key_name(key);
    visit(output, &(Inputs){ note, expected, changed }, started);
}

static gboolean visit_outputs(const CwNinja *ninja, Visit visit, gint64 started, GError **error)
{
    g_autofree char *listing = call(ninja, "-t", "deps", error);

    if (listing == NULL)
        return FALSE;

    g_auto(GStrv) paragraphs = g_strsplit(listing, "\n\n", -1);
    for (GStrv paragraph = paragraphs; *paragraph != NULL; paragraph++)
        visit_output(ninja, *paragraph, visit, started);
    return TRUE;
}

static void remove_if_stale(const char *output, const Inputs *inputs, gint64 started G_GNUC_UNUSED)
{
    g_autofree char *noted = NULL;

    if (!g_file_get_contents(inputs->note, &noted, NULL, NULL) ||
        !g_str_equal(noted, inputs->expected)) {
        unlink(output);
        unlink(inputs->note);
    }
}

/* An input that was saved during the build may or may not be in the output. */
static void note_inputs(const char *output G_GNUC_UNUSED, const Inputs *inputs, gint64 started)
{
    if (inputs->changed < started)
        write_file(inputs->note, inputs->expected, NULL);
    else
        unlink(inputs->note);
}

gboolean cw_ninja_run(CwNinja *ninja, guint jobs, GError **error)
{
    g_autofree char *manifest = path_of(ninja, "build.ninja", "");
    g_autofree char *parallel = g_strdup_printf("-j%u", jobs);
    g_autoptr(GError) failure = NULL;
    gint64 started = g_get_real_time();

    if (g_hash_table_size(ninja->outputs) == 0)
        return TRUE;
    if (!write_file(manifest, ninja->manifest->str, error) ||
        !visit_outputs(ninja, remove_if_stale, started, error))
        return FALSE;

    g_autofree char *output = call(ninja, parallel, "-k0", &failure);
    if (output == NULL && strstr(failure->message, "ninja: build stopped: cannot make") == NULL &&
        strstr(failure->message, "ninja: build stopped: subcommand") == NULL)
        return cw_fail(error, CW_ERROR_MACHINE, "the build in %s was cut short\n%s", ninja->folder,
                       failure->message);
    if (output != NULL && strstr(output, "no work to do") != NULL)
        return TRUE;
    return visit_outputs(ninja, note_inputs, started, error);
}

char *cw_ninja_failure(const CwNinja *ninja, const char *output)
{
    g_autofree char *path = path_of(ninja, output, "");
    g_autofree char *log = path_of(ninja, output, ".log");
    char *text = NULL;

    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    return g_file_get_contents(log, &text, NULL, NULL) ? text : g_strdup("");
}
