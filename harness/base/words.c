#include "base/words.h"

#include <string.h>

GPtrArray *cw_words_new(void)
{
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void cw_words_add(GPtrArray *words, ...)
{
    va_list arguments;

    va_start(arguments, words);
    for (const char *word = va_arg(arguments, const char *); word != NULL;
         word = va_arg(arguments, const char *))
        g_ptr_array_add(words, g_strdup(word));
    va_end(arguments);
}

void cw_words_add_list(GPtrArray *words, GStrv list)
{
    for (; *list != NULL; list++)
        g_ptr_array_add(words, g_strdup(*list));
}

void cw_words_add_all(GPtrArray *words, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++)
        g_ptr_array_add(words, g_strdup(more->pdata[i]));
}

void cw_words_add_once(GPtrArray *words, const char *word)
{
    if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
        g_ptr_array_add(words, g_strdup(word));
}

void cw_words_add_printf(GPtrArray *words, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

char *cw_words_join(const GPtrArray *words, const char *separator)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < words->len; i++)
        g_string_append(g_string_append(text, i > 0 ? separator : ""), words->pdata[i]);
    return g_string_free(text, FALSE);
}

char *cw_words_quote(const GPtrArray *words)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_";
    g_autoptr(GPtrArray) quoted = cw_words_new();

    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        gboolean is_plain = *word != '\0' && word[strspn(word, plain)] == '\0';

        g_ptr_array_add(quoted, is_plain ? g_strdup(word) : g_shell_quote(word));
    }
    return cw_words_join(quoted, " ");
}
