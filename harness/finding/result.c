#include "finding/result.h"

#include "base/path.h"

const char *const cw_verdict_names[] = { "pass", "fail", "incomplete", NULL };
const char *const cw_pair_names[] = { "unchecked", "follows", "agrees", "warns", "fails", NULL };
const char *const cw_field_state_names[] = { "located", "compared", "not-covered", "excluded",
                                             NULL };

static void free_field(gpointer data)
{
    CwFieldCoverage *field = data;

    g_free(field->field);
    g_free(field->reason);
    g_free(field->hint);
    g_free(field);
}

static void free_coverage(gpointer data)
{
    CwCoverage *coverage = data;

    g_free(coverage->message);
    g_ptr_array_unref(coverage->fields);
    g_ptr_array_unref(coverage->notes);
    g_free(coverage);
}

CwResult *cw_result_new(const char *command)
{
    CwResult *result = g_new0(CwResult, 1);

    result->command = g_strdup(command);
    result->targets = g_new0(char *, 1);
    result->same_wire = g_new0(char *, 1);
    result->matrix = g_new0(char *, 1);
    result->messages = g_new0(char *, 1);
    result->findings = g_ptr_array_new_with_free_func((GDestroyNotify)cw_finding_free);
    result->coverage = g_ptr_array_new_with_free_func(free_coverage);
    result->problems = g_ptr_array_new_with_free_func(g_free);
    result->notes = g_ptr_array_new_with_free_func(g_free);
    result->stale = g_ptr_array_new_with_free_func(g_free);
    result->layouts = g_ptr_array_new_with_free_func((GDestroyNotify)cw_layout_free);
    return result;
}

void cw_result_free(CwResult *result)
{
    g_free(result->command);
    g_free(result->suite);
    g_free(result->reference);
    g_strfreev(result->targets);
    g_strfreev(result->same_wire);
    g_strfreev(result->matrix);
    g_strfreev(result->messages);
    g_free(result->fingerprint);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->coverage);
    g_ptr_array_unref(result->problems);
    g_ptr_array_unref(result->notes);
    g_ptr_array_unref(result->stale);
    g_ptr_array_unref(result->layouts);
    g_free(result->grid);
    g_free(result);
}

void cw_result_set_targets(CwResult *result, const char *const *targets, const char *reference)
{
    g_strfreev(result->targets);
    g_free(result->reference);
    g_clear_pointer(&result->grid, g_free);
    result->targets = g_strdupv((GStrv)targets);
    result->reference = g_strdup(reference);
}

static void add_once(GPtrArray *texts, char *text)
{
    if (g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_free(text);
    else
        g_ptr_array_add(texts, text);
}

void cw_result_add_problem(CwResult *result, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    add_once(result->problems, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void cw_result_add_note(CwResult *result, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    add_once(result->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void cw_result_mark_pair(CwResult *result, guint sender, guint receiver, CwPairState state)
{
    gsize count = g_strv_length(result->targets);

    if (!result->grid)
        result->grid = g_new0(CwPairState, count * count);

    CwPairState *cell = &result->grid[sender * count + receiver];

    *cell = MAX(*cell, state);
}

CwPairState cw_result_pair(const CwResult *result, guint sender, guint receiver)
{
    gsize count = g_strv_length(result->targets);

    return result->grid ? result->grid[sender * count + receiver] : CW_PAIR_UNCHECKED;
}

CwCoverage *cw_result_add_coverage(CwResult *result, const char *message)
{
    CwCoverage *coverage = g_new0(CwCoverage, 1);

    coverage->message = g_strdup(message);
    coverage->fields = g_ptr_array_new_with_free_func(free_field);
    coverage->notes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(result->coverage, coverage);
    return coverage;
}

void cw_coverage_add_field(CwCoverage *coverage, const char *field, CwFieldState state,
                           const char *reason, const char *hint)
{
    CwFieldCoverage *entry = g_new(CwFieldCoverage, 1);

    *entry = (CwFieldCoverage){ g_strdup(field), state, g_strdup(reason), g_strdup(hint) };
    g_ptr_array_add(coverage->fields, entry);
}

static int rank(const CwFinding *finding)
{
    if (finding->accepted)
        return 4;
    return (finding->severity == CW_SEVERITY_ERROR ? 0 : 2) + (finding->brief ? 1 : 0);
}

static int compare_findings(gconstpointer a, gconstpointer b)
{
    return rank(*(CwFinding *const *)a) - rank(*(CwFinding *const *)b);
}

/* `files` keeps the lines of each file that was read, since many findings share a header. */
static char *read_line(GHashTable *files, const char *path, guint number)
{
    GStrv lines = g_hash_table_lookup(files, path);

    if (!lines) {
        g_autofree char *text = NULL;

        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
            !g_file_get_contents(path, &text, NULL, NULL))
            return NULL;
        lines = g_strsplit(text, "\n", -1);
        g_hash_table_insert(files, g_strdup(path), lines);
    }
    if (number == 0 || number > g_strv_length(lines))
        return NULL;
    return g_strchomp(g_strdup(lines[number - 1]));
}

void cw_result_finish(CwResult *result)
{
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);

    /* Reports are not trusted, so the files that they name are never opened. */
    gboolean reads_sources = !g_str_equal(result->command, "merge");

    g_ptr_array_sort(result->findings, compare_findings);
    for (guint i = 0; i < result->findings->len; i++) {
        CwFinding *finding = result->findings->pdata[i];
        g_autofree char *file = finding->file;

        if (!finding->cause) {
            g_autofree char *subject = cw_finding_subject(finding);

            cw_finding_set_cause(finding, subject);
        }
        if (file && !finding->source && reads_sources)
            finding->source = read_line(files, file, finding->line);
        finding->file = file ? cw_path_for_display(file) : NULL;
    }
}

gboolean cw_result_fails_on(const CwResult *result, const CwFinding *finding)
{
    return !finding->accepted && (finding->severity == CW_SEVERITY_ERROR || result->strict);
}

CwVerdict cw_result_verdict(const CwResult *result)
{
    for (guint i = 0; i < result->findings->len; i++)
        if (cw_result_fails_on(result, result->findings->pdata[i]))
            return CW_VERDICT_FAIL;
    if (result->stale->len > 0)
        return CW_VERDICT_FAIL;
    if (result->problems->len > 0 || result->counts.skipped > 0)
        return CW_VERDICT_INCOMPLETE;
    return CW_VERDICT_PASS;
}
