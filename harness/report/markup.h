/* Writing HTML. */
#pragma once

#include <glib.h>

/* Appends `text` so that it is text, in an element or a quoted attribute. */
void cw_markup_text(GString *out, const char *text);

/* Appends `text` between two pieces of HTML. A NULL text appends nothing at all. */
void cw_markup_wrap(GString *out, const char *before, const char *text, const char *after);
