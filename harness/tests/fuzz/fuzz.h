/* What each fuzz target defines, by libFuzzer's name for it. It returns 0. */
#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize length);
