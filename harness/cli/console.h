/* The program's standard output and standard error. */
#pragma once

#include <glib.h>

/* Prints an error's text, whose further lines may start with "hint: ", to standard error. */
void cw_console_error(const char *text);

/* Shows what is under way on a terminal, in place of the last such text. NULL takes it away. */
void cw_console_progress(const char *text);

/* Writes to standard output. cw_console_flush() tells whether that worked. */
void cw_console_print(const GString *text);

/* Says so if output was lost, unless only because its reader left. */
gboolean cw_console_flush(void);
