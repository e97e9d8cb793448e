#include "cli/options.h"

#include "base/error.h"
#include "base/nearest.h"

enum { MOST_JOBS = 4096, LONGEST_TIMEOUT = 24 * 60 * 60 };

CwOptions *cw_options_new(const char *command, CwOptionGroups groups)
{
    CwOptions *options = g_new0(CwOptions, 1);

    options->command = command;
    options->groups = groups;
    options->operands = g_new0(char *, 1);
    options->targets = g_ptr_array_new_with_free_func(g_free);
    options->messages = g_ptr_array_new_with_free_func(g_free);
    options->cflags = g_ptr_array_new_with_free_func(g_free);
    options->reports = g_ptr_array_new_with_free_func(g_free);
    return options;
}

void cw_options_free(CwOptions *options)
{
    g_strfreev(options->operands);
    g_free(options->suite);
    g_ptr_array_unref(options->targets);
    g_ptr_array_unref(options->messages);
    g_ptr_array_unref(options->cflags);
    g_ptr_array_unref(options->reports);
    g_free(options->accepted);
    g_free(options->against);
    g_free(options->help);
    g_free(options);
}

/* An empty list, as an unset variable in a script leaves, must not come to mean the default. */
static gboolean add_names(GPtrArray *list, const char *option, const char *value, GError **error)
{
    g_auto(GStrv) names = g_strsplit(value, ",", -1);
    guint before = list->len;

    for (char **name = names; *name; name++)
        if (*g_strstrip(*name))
            g_ptr_array_add(list, g_strdup(*name));
    return list->len > before || cw_fail(error, CW_ERROR_USAGE, "%s names nothing", option);
}

static gboolean set_once(char **text, const char *option, const char *value, GError **error)
{
    if (*text)
        return cw_fail(error, CW_ERROR_USAGE, "%s is given twice", option);
    if (!*value)
        return cw_fail(error, CW_ERROR_USAGE, "%s names nothing", option);
    *text = g_strdup(value);
    return TRUE;
}

static gboolean read_suite(const char *option, const char *value, CwOptions *options,
                           GError **error)
{
    return set_once(&options->suite, option, value, error);
}

static gboolean read_accepted(const char *option, const char *value, CwOptions *options,
                              GError **error)
{
    return set_once(&options->accepted, option, value, error);
}

static gboolean read_against(const char *option, const char *value, CwOptions *options,
                             GError **error)
{
    return set_once(&options->against, option, value, error);
}

static gboolean read_targets(const char *option, const char *value, CwOptions *options,
                             GError **error)
{
    return add_names(options->targets, option, value, error);
}

static gboolean read_messages(const char *option, const char *value, CwOptions *options,
                              GError **error)
{
    return add_names(options->messages, option, value, error);
}

static gboolean read_cflag(const char *option, const char *value, CwOptions *options,
                           GError **error)
{
    gboolean is_folder = g_str_equal(option, "-I") || g_str_equal(option, "--include");
    g_autofree char *word = is_folder ? g_canonicalize_filename(value, NULL) : g_strdup(value);

    if (!*value)
        return cw_fail(error, CW_ERROR_USAGE, "%s names nothing", option);
    g_ptr_array_add(options->cflags, g_strconcat(is_folder ? "-I" : "-D", word, NULL));
    return TRUE;
}

static gboolean read_jobs(const char *option, const char *value, CwOptions *options, GError **error)
{
    guint64 jobs = 0;

    if (!g_ascii_string_to_unsigned(value, 10, 1, MOST_JOBS, &jobs, NULL))
        return cw_fail(error, CW_ERROR_USAGE, "%s takes a number from 1 to %d, not '%s'", option,
                       MOST_JOBS, value);
    options->jobs = (guint)jobs;
    return TRUE;
}

static gboolean read_timeout(const char *option, const char *value, CwOptions *options,
                             GError **error)
{
    char *end = NULL;

    options->timeout = g_ascii_strtod(value, &end);
    return (!*end && options->timeout >= 0.001 && options->timeout <= LONGEST_TIMEOUT) ||
           cw_fail(error, CW_ERROR_USAGE, "%s takes seconds from 0.001 to %d, not '%s'", option,
                   LONGEST_TIMEOUT, value);
}

static gboolean read_format(const char *option, const char *value, CwOptions *options,
                            GError **error)
{
    static const char *const plain_names[] = { "text", "json", NULL };
    const char *const *names = options->groups & CW_OPTIONS_REPORTS ? cw_format_names : plain_names;

    for (guint i = 0; names[i]; i++) {
        if (g_str_equal(value, names[i])) {
            options->format = (CwFormat)i;
            return TRUE;
        }
    }

    g_autofree char *hint = cw_nearest_hint(value, names);

    return cw_fail(error, CW_ERROR_USAGE, "%s has no %s '%s'\nhint: %s", options->command, option,
                   value, hint);
}

static gboolean read_report(const char *option G_GNUC_UNUSED, const char *value, CwOptions *options,
                            GError **error)
{
    CwFormat format = CW_FORMAT_JSON;

    if (!cw_format_from_path(value, &format, error))
        return FALSE;
    g_ptr_array_add(options->reports, g_strdup(value));
    return TRUE;
}

/* FILENAME keeps GLib from converting a value out of the locale. */
#define READ(function) \
    G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION(gpointer)(function)

static void add_shared(GOptionGroup *group, CwOptions *options)
{
    const struct {
        CwOptionGroups group;
        GOptionEntry entry;
    } shared[] = {
        { CW_OPTIONS_SUITE,
          { "suite", 's', READ(read_suite),
            "A suite's file, folder or bundled name (./crosswire.yaml)", "SUITE" } },
        { CW_OPTIONS_TARGETS,
          { "target", 't', READ(read_targets), "Targets or cross files, with commas, or 'all'",
            "LIST" } },
        { CW_OPTIONS_MESSAGES,
          { "message", 'm', READ(read_messages), "Only these messages", "NAME" } },
        { CW_OPTIONS_BUILD,
          { "define", 'D', READ(read_cflag), "Define a macro, as for the compiler", "NAME" } },
        { CW_OPTIONS_BUILD,
          { "include", 'I', READ(read_cflag), "Look for headers in this folder", "DIR" } },
        { CW_OPTIONS_BUILD,
          { "jobs", 'j', READ(read_jobs), "Run this many commands at once (one a processor)",
            "N" } },
        { CW_OPTIONS_AGAINST,
          { "against", 0, READ(read_against), "Also run the codec as it was at this commit or tag",
            "GIT-REF" } },
        { CW_OPTIONS_TIMEOUT,
          { "timeout", 0, READ(read_timeout), "Call a case a hang after this long (5)",
            "SECONDS" } },
        { CW_OPTIONS_FORMAT, { "format", 0, READ(read_format), "Print text or json", "NAME" } },
        { CW_OPTIONS_REPORTS,
          { "format", 0, READ(read_format), "Print text, json, junit, sarif, markdown, html or tap",
            "NAME" } },
        { CW_OPTIONS_REPORTS,
          { "report", 0, READ(read_report), "Also write a .json, .xml, .sarif, .md, .html or .tap",
            "FILE" } },
        { CW_OPTIONS_REPORTS,
          { "strict", 0, 0, G_OPTION_ARG_NONE, &options->strict, "Fail on warnings too", NULL } },
        { CW_OPTIONS_REPORTS,
          { "coverage", 0, 0, G_OPTION_ARG_NONE, &options->coverage,
            "List every message and field; shorten no list", NULL } },
        { CW_OPTIONS_GATE,
          { "accepted", 0, READ(read_accepted), "The accepted findings (crosswire-accepted.yaml)",
            "FILE" } },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(shared); i++)
        if (options->groups & shared[i].group)
            g_option_group_add_entries(group,
                                       (GOptionEntry[]){ shared[i].entry, G_OPTION_ENTRY_NULL });
}

/* GLib would read -DNAME as five options, so it gets "-D" and "NAME". */
static GStrv separate_values(char *const *arguments)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    gboolean has_options = TRUE;

    for (; *arguments; arguments++) {
        const char *word = *arguments;

        has_options = has_options && !g_str_equal(word, "--");
        if (has_options && word[0] == '-' && word[1] && strchr("DIjmost", word[1]) && word[2]) {
            g_strv_builder_add(words, (char[]){ '-', word[1], '\0' });
            word += 2;
        }
        g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

static char *describe(GOptionContext *context)
{
    g_autofree char *text = g_option_context_get_help(context, TRUE, NULL);
    GString *help = g_string_new(g_strchomp(text));

    g_string_replace(help, "\u2026", "...", 0);
    g_string_replace(help, "Application Options", "Options", 0);
    return g_string_free(g_string_append_c(help, '\n'), FALSE);
}

gboolean cw_options_parse(CwOptions *options, GOptionContext *context, const GOptionEntry *own,
                          char *const *arguments, GError **error)
{
    GOptionGroup *group = g_option_group_new("main", "", "", options, NULL);
    g_auto(GStrv) words = separate_values(arguments);
    g_autoptr(GError) failure = NULL;
    GStrv operands = NULL;
    gboolean wants_help = FALSE;
    const GOptionEntry remaining[] = {
        { "help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL },
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&operands, NULL, NULL },
        G_OPTION_ENTRY_NULL,
    };

    if (own)
        g_option_group_add_entries(group, own);
    add_shared(group, options);
    g_option_group_add_entries(group, remaining);
    g_option_context_set_main_group(context, group);
    if (g_option_context_parse_strv(context, &words, &failure)) {
        if (wants_help)
            options->help = describe(context);
        if (operands) {
            g_strfreev(options->operands);
            options->operands = operands;
        }
        return TRUE;
    }
    if (strstr(failure->message, "\nhint: "))
        return cw_fail(error, CW_ERROR_USAGE, "%s", failure->message);
    failure->message[0] = g_ascii_tolower(failure->message[0]);
    return cw_fail(error, CW_ERROR_USAGE, "%s\nhint: 'crosswire %s --help' lists the options",
                   failure->message, options->command);
}

gboolean cw_options_have_suite(const CwOptions *options)
{
    return options->suite || g_file_test(CW_SUITE_FILE, G_FILE_TEST_EXISTS);
}

static void apply(const CwOptions *options, CwSuite *suite)
{
    for (guint i = 0; i < options->cflags->len; i++)
        g_ptr_array_add(suite->codec->cflags, g_strdup(options->cflags->pdata[i]));
    if (options->targets->len > 0)
        g_ptr_array_set_size(suite->targets, 0);
    for (guint i = 0; i < options->targets->len; i++)
        g_ptr_array_add(suite->targets, g_strdup(options->targets->pdata[i]));
    if (options->timeout > 0)
        suite->timeout = options->timeout;
    if (options->accepted) {
        g_free(suite->accepted);
        suite->accepted = g_canonicalize_filename(options->accepted, NULL);
    }
}

static CwSuite *applied(const CwOptions *options, CwSuite *suite)
{
    if (suite)
        apply(options, suite);
    return suite;
}

CwSuite *cw_options_load_suite(const CwOptions *options, GError **error)
{
    return applied(options, cw_suite_load(options->suite, error));
}

CwSuite *cw_options_load_any_suite(const CwOptions *options, GError **error)
{
    return cw_options_have_suite(options) ? cw_options_load_suite(options, error)
                                          : applied(options, cw_suite_new("."));
}

CwSuite *cw_options_load_operands(const CwOptions *options, GError **error)
{
    const char *const *operands = (const char *const *)options->operands;

    if (!operands[0])
        return cw_options_load_suite(options, error);
    if (options->suite) {
        cw_fail(error, CW_ERROR_USAGE,
                "both --suite and '%s' say what to build\n"
                "hint: give one of them; 'crosswire replay' takes captures",
                operands[0]);
        return NULL;
    }
    if (!operands[1])
        return applied(options, cw_suite_load(operands[0], error));
    for (gsize i = 0; operands[i]; i++) {
        if (!cw_suite_is_source(operands[i])) {
            cw_fail(error, CW_ERROR_USAGE,
                    "'%s' is not a C or C++ source file\n"
                    "hint: give one suite, or any number of source files",
                    operands[i]);
            return NULL;
        }
    }
    return applied(options, cw_suite_from_sources(operands, error));
}

CwSuite *cw_options_load_headers(const CwOptions *options, gboolean from_suite, GError **error)
{
    g_autoptr(CwSuite) suite =
        from_suite ? cw_suite_load(options->suite, error) : cw_suite_new(".");

    if (!suite || !cw_suite_set_sources(suite, (const char *const *)options->operands, error))
        return NULL;
    return applied(options, g_steal_pointer(&suite));
}
