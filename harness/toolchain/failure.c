/* Grouping the failures of several targets' builds by their cause. */
#include "toolchain/build.h"

#include "base/words.h"
#include "toolchain/need.h"

#include <string.h>

/* The words of the first complaint, without the tools' names and paths, which differ by target. */
static char *cause_of(const CwBuild *build)
{
    static const char *const marks[] = { "undefined reference", "multiple definition",
                                         "cannot find", "error: " };
    const char *message = build->error->message;

    if (build->missing->len > 0)
        return g_strdup("");
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        const char *mark = strstr(message, marks[i]);

        if (mark != NULL)
            return g_strndup(mark, strcspn(mark, "\n;{"));
    }
    return g_strdup(message);
}

/* `group` holds the builds with one cause. */
static GError *describe(const GPtrArray *group)
{
    const CwBuild *first = group->pdata[0];
    g_autoptr(GPtrArray) names = cw_words_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();

    for (guint i = 0; i < group->len; i++) {
        const CwBuild *build = group->pdata[i];

        cw_words_add(names, build->target->name, NULL);
        g_ptr_array_extend(missing, build->missing, NULL, NULL);
    }

    g_autofree char *targets = cw_words_join(names, ", ");
    GError *error = missing->len > 0 ? cw_need_error(missing) : g_error_copy(first->error);
    g_prefix_error(&error, "%s: ", targets);
    return error;
}

GPtrArray *cw_build_errors(const GPtrArray *builds)
{
    g_autoptr(GPtrArray) causes = cw_words_new();
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    GPtrArray *errors = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);

    for (guint i = 0; i < builds->len; i++) {
        CwBuild *build = builds->pdata[i];
        guint place = groups->len;

        if (build->error == NULL)
            continue;

        g_autofree char *cause = cause_of(build);
        if (!g_ptr_array_find_with_equal_func(causes, cause, g_str_equal, &place)) {
            cw_words_add(causes, cause, NULL);
            g_ptr_array_add(groups, g_ptr_array_new());
        }
        g_ptr_array_add(groups->pdata[place], build);
    }
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(errors, describe(groups->pdata[i]));
    return errors;
}
