/* Help with a mistyped name. */
#pragma once

#include <glib.h>

/*
 * A cure for `name` not being one of the NULL-terminated `names`, to follow "hint: ". It is
 * "did you mean 'x'?" if one is close, and otherwise lists them.
 */
char *cw_nearest_hint(const char *name, const char *const *names);
