/* Writing HTML. */
#pragma once

#include <glib.h>

/* Appends `text`, escaped, between two pieces of HTML. A NULL text appends nothing at all. */
void cw_markup_wrap(GString *out, const char *before, const char *text, const char *after);
