/* File names as users read them. */
#pragma once

#include <glib.h>

/* The way from the folder `base` to `path`. Either may be relative to the working directory. */
char *cw_path_relative(const char *path, const char *base);

/* `path` from the working directory if it lies below or near it, and otherwise absolute. */
char *cw_path_for_display(const char *path);
