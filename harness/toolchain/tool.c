#include "toolchain/tool.h"

#include "base/error.h"

#include <string.h>

enum { SHOWN_LINES = 20 };

GStrv cw_tool_environment(const GPtrArray *settings)
{
    GStrv environment = g_get_environ();

    for (guint i = 0; settings != NULL && i < settings->len; i++) {
        const char *setting = settings->pdata[i];
        size_t length = strcspn(setting, "=");
        g_autofree char *name = g_strndup(setting, length);

        environment =
            g_environ_setenv(environment, name, setting + length + (setting[length] == '='), TRUE);
    }
    return environment;
}

static const char *last_lines(const char *text)
{
    guint lines = 0;

    for (const char *at = text + strlen(text); at > text; at--) {
        if (at[-1] == '\n' && ++lines == SHOWN_LINES)
            return at;
    }
    return text;
}

char *cw_tool_run(const GPtrArray *words, const char *directory, const GPtrArray *settings,
                  GError **error)
{
    g_auto(GStrv) environment = cw_tool_environment(settings);
    g_autofree char *output = NULL;
    g_autofree char *complaints = NULL;
    int status = 0;

    if (!g_spawn_sync(directory, (GStrv)words->pdata, environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDIN_FROM_DEV_NULL, NULL, NULL, &output,
                      &complaints, &status, error))
        return NULL;

    g_autoptr(GError) failure = NULL;
    if (g_spawn_check_wait_status(status, &failure))
        return g_steal_pointer(&output);

    g_autofree char *printed = g_strstrip(g_strconcat(output, complaints, NULL));
    cw_fail(error, CW_ERROR_MACHINE, "%s",
            *printed != '\0' ? last_lines(printed) : failure->message);
    return NULL;
}
