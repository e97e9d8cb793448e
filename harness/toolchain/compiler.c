#include "toolchain/compiler.h"

#include "base/error.h"
#include "base/words.h"
#include "toolchain/cache.h"

#include <string.h>

enum { SHOWN_LINES = 30, LINES_BEFORE_ERROR = 6 };

static gboolean ends_in(const char *source, const char *const *endings)
{
    const char *ending = strrchr(source, '.');

    return ending != NULL && g_strv_contains(endings, ending + 1);
}

CwLanguage cw_compiler_language_of(const char *source)
{
    static const char *const cpp[] = { "cc", "cpp", "cxx", "c++", "C", "hh", "hpp", "hxx", NULL };

    return ends_in(source, cpp) ? CW_LANGUAGE_CPP : CW_LANGUAGE_C;
}

gboolean cw_compiler_is_header(const char *source)
{
    static const char *const headers[] = { "h", "hh", "hpp", "hxx", NULL };

    return ends_in(source, headers);
}

CwLanguage cw_compiler_link_language(const CwCodec *codec)
{
    for (guint i = 0; i < codec->sources->len; i++) {
        if (cw_compiler_language_of(codec->sources->pdata[i]) == CW_LANGUAGE_CPP)
            return CW_LANGUAGE_CPP;
    }
    return CW_LANGUAGE_C;
}

GPtrArray *cw_compiler_command(const CwTarget *target, CwCompiler compiler, CwLanguage language)
{
    GPtrArray *command = cw_words_new();

    if (compiler == CW_COMPILER_CLANG && target->triplet != NULL &&
        g_strcmp0(target->clang, "false") != 0) {
        cw_words_add(command, language == CW_LANGUAGE_CPP ? "clang++" : "clang", NULL);
        cw_words_add_printf(command, "--target=%s", target->triplet);
    } else {
        cw_words_add_list(command, language == CW_LANGUAGE_CPP ? target->cpp : target->c);
    }
    return command;
}

void cw_compiler_identify(const GPtrArray *command, GChecksum *key)
{
    static const char *const variables[] = { "CPATH",        "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                             "LIBRARY_PATH", "COMPILER_PATH",  "GCC_EXEC_PREFIX" };
    const char *path = g_getenv("PATH");
    g_auto(GStrv) folders = g_strsplit(path != NULL ? path : "", ":", -1);

    cw_cache_key_add_all(key, command);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        cw_cache_key_add(key, g_getenv(variables[i]));

    /* Every match counts, since the first may be a wrapper such as ccache that calls the next. */
    for (guint i = 0; i < command->len; i++) {
        if (strchr(command->pdata[i], '/') != NULL)
            cw_cache_key_add_file(key, command->pdata[i]);
        for (GStrv folder = folders; *folder != NULL; folder++) {
            g_autofree char *program = g_build_filename(*folder, command->pdata[i], NULL);

            cw_cache_key_add_file(key, program);
        }
    }
}

/* Pages of warnings may come before the first error. */
static char *excerpt(const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    g_autoptr(GPtrArray) shown = cw_words_new();
    size_t first = 0;

    while (lines[first] != NULL && strstr(lines[first], "error: ") == NULL)
        first++;
    if (lines[first] == NULL || first <= LINES_BEFORE_ERROR ||
        g_str_has_prefix(lines[first], "collect2") ||
        strstr(lines[first], "linker command failed") != NULL)
        first = 0;
    for (size_t i = first; lines[i] != NULL && shown->len < SHOWN_LINES; i++)
        cw_words_add(shown, lines[i], NULL);
    return g_strchomp(cw_words_join(shown, "\n"));
}

static const char *hint_for(const char *log)
{
    if (strstr(log, "cannot find -l") != NULL)
        return "\nhint: each target needs its own build of a library: list its -dev package under "
               "codec.packages, or build it with codec.build";
    if (strstr(log, ".h: No such file") != NULL || strstr(log, ".h' file not found") != NULL)
        return "\nhint: list the header's folder under codec.include, or its -dev package under "
               "codec.packages";
    if (strstr(log, "undefined reference") != NULL)
        return "\nhint: list the file that defines it under codec.sources, or its library under "
               "codec.libs";
    return "";
}

void cw_compiler_fail(GError **error, const char *step, const char *log)
{
    g_autofree char *shown = excerpt(log);

    cw_fail(error, CW_ERROR_CODEC, "the codec does not %s\n%s%s", step, shown, hint_for(shown));
}
