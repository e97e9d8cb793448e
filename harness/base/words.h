/* Lists of strings, such as the arguments of a command. */
#pragma once

#include <glib.h>

/* An empty array that owns its strings, and whose pdata always ends in NULL. */
GPtrArray *cw_words_new(void);

/* Each adds copies. `list` and the variable arguments end in NULL. */
void cw_words_add(GPtrArray *words, ...) G_GNUC_NULL_TERMINATED;
void cw_words_add_list(GPtrArray *words, GStrv list);
void cw_words_add_all(GPtrArray *words, const GPtrArray *more);
void cw_words_add_once(GPtrArray *words, const char *word);
void cw_words_add_printf(GPtrArray *words, const char *format, ...) G_GNUC_PRINTF(2, 3);

char *cw_words_join(const GPtrArray *words, const char *separator);

/* The words as a shell reads them back, with quotes only where they are needed. */
char *cw_words_quote(const GPtrArray *words);
