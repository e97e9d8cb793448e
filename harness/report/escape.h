/* Keeps text from captures, vectors and codecs from being taken for anything but text. */
#pragma once

#include <glib.h>

/*
 * Appends `text` as one line of valid UTF-8. Control and formatting characters, and bytes that
 * are not UTF-8, become \n or \xNN. NULL appends nothing.
 */
void cw_escape_line(GString *out, const char *text);

/* The same as a new string. */
char *cw_escape(const char *text);

/* The same, but keeps the lines, and starts each but the first with `indent`. */
void cw_escape_lines(GString *out, const char *text, const char *indent);
