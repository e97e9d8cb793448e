/* Reading and replacing whole files that belong to the user. */
#pragma once

#include <glib.h>

/* Reads a file or a pipe. Refuses one of more than 256 MiB. */
GString *cw_file_read(const char *path, GError **error);

/*
 * Replaces `path` atomically, so a full disk or a kill leaves the old file whole. Keeps its
 * permissions and follows a symbolic link.
 */
gboolean cw_file_replace(const char *path, const GString *contents, GError **error);

/* The same, having made its folder if need be. */
gboolean cw_file_create(const char *path, const GString *contents, GError **error);
