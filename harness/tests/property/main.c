/*
 * Checks random codecs with planted faults. It fails if fewer than 99% of the faults are named with
 * a fair kind, or if any portable field is blamed. It runs the crosswire on PATH.
 */
#include "property/generator.h"
#include "report/json.h"
#include "toolchain/cache.h"

#include <stdlib.h>

enum { MESSAGES_IN_FILE = 50, REQUIRED_PERCENT = 99 };

typedef struct {
    guint planted, named, blamed, incomplete;
} Score;

static gboolean is_on(const CwFinding *finding, const CwPlanted *fault)
{
    gsize length = strlen(fault->field);

    return g_str_has_prefix(finding->field, fault->field) &&
           (!finding->field[length] || finding->field[length] == '.' ||
            (fault->in_count && g_str_equal(finding->field + length, "_count")));
}

static gboolean is_error_in(const CwFinding *finding, const char *message)
{
    return finding->severity == CW_SEVERITY_ERROR && g_str_equal(finding->message, message);
}

static gboolean score_fault(const CwResult *result, const char *message, const CwPlanted *fault)
{
    g_auto(GStrv) kinds = g_strsplit(fault->recipe->kinds, " ", -1);
    g_autoptr(GString) given = g_string_new(NULL);

    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];

        if (!is_error_in(finding, message) || !is_on(finding, fault))
            continue;
        if (g_strv_contains((const char *const *)kinds, cw_kind_name(finding->kind)))
            return TRUE;
        g_string_append_printf(given, " %s", cw_kind_name(finding->kind));
    }
    g_print("%s.%s: %s (%s): %s%s\n", message, fault->field, fault->recipe->fault, fault->side,
            given->len > 0 ? "called" : "missed", given->str);
    return FALSE;
}

static void score_message(Score *score, const CwResult *result, guint number, const GArray *faults)
{
    g_autofree char *message = g_strdup_printf("m%u", number);

    score->planted += faults->len;
    for (guint i = 0; i < faults->len; i++)
        score->named += score_fault(result, message, &g_array_index(faults, CwPlanted, i)) ? 1 : 0;
    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];
        gboolean is_fair = !is_error_in(finding, message) || (faults->len > 0 && !*finding->field);

        for (guint k = 0; k < faults->len; k++)
            is_fair = is_fair || is_on(finding, &g_array_index(faults, CwPlanted, k));
        if (!is_fair) {
            g_print("%s.%s: portable, but blamed for %s\n", message, finding->field,
                    cw_kind_name(finding->kind));
            score->blamed++;
        }
    }
}

static gboolean run_file(Score *score, guint first, guint count, const char *folder, GError **error)
{
    g_autoptr(GString) source = g_string_new("#include \"wire.h\"\n");
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree char *path = g_strdup_printf("%s/m%u.c", folder, first);
    g_autofree char *report = g_strdup_printf("%s/m%u.json", folder, first);
    const char *command[] = { "crosswire",        "check",    path,   "-I",
                              CW_PROPERTY_FOLDER, "--report", report, NULL };

    for (guint i = 0; i < count; i++)
        g_ptr_array_add(faults, cw_generator_write(source, first + i));
    if (!g_file_set_contents(path, source->str, (gssize)source->len, error) ||
        !g_spawn_sync(NULL, (char **)command, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                      NULL, error))
        return FALSE;

    g_autoptr(CwResult) result = cw_json_load(report, error);

    if (!result)
        return FALSE;
    for (guint i = 0; i < count; i++)
        score_message(score, result, first + i, faults->pdata[i]);
    score->incomplete += result->problems->len;
    return TRUE;
}

int main(int argc, char **argv)
{
    int first = 1;
    int count = 100;
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {
        { "first", 0, 0, G_OPTION_ARG_INT, &first,
          "The first message's number, which is its seed (1)", "N" },
        { "count", 0, 0, G_OPTION_ARG_INT, &count, "How many messages (100)", "N" },
        { "keep", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&folder,
          "Write the codecs and reports here, and keep them", "DIR" },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) error = NULL;
    Score score = { 0 };

    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_parse(context, &argc, &argv, &error);

    g_autofree char *scratch =
        folder || error ? NULL : g_dir_make_tmp("planted-faults-XXXXXX", &error);

    for (int done = 0; !error && done < count; done += MESSAGES_IN_FILE)
        run_file(&score, (guint)(first + done), (guint)MIN(count - done, MESSAGES_IN_FILE),
                 folder ? folder : scratch, &error);
    if (scratch)
        cw_cache_remove(scratch);
    if (error) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    g_print("%d messages: %u of %u faults named, %u portable fields blamed, %u problems\n", count,
            score.named, score.planted, score.blamed, score.incomplete);
    return score.blamed == 0 && score.incomplete == 0 &&
                   score.named * 100 >= score.planted * REQUIRED_PERCENT
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
