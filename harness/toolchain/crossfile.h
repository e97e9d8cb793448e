/* Meson's machine files: INI whose values are strings and lists, joined by + and /. */
#pragma once

#include <glib.h>

typedef struct CwCrossFile CwCrossFile;

/* Reads and evaluates the whole file. An error names the line. */
CwCrossFile *cw_cross_file_read(const char *path, GError **error);
void cw_cross_file_free(CwCrossFile *file);

/* A copy of a value as a list, which is empty if the key is absent. A string is a list of one. */
GStrv cw_cross_file_list(const CwCrossFile *file, const char *section, const char *key);

/* A copy of a string, or of a list's first element; NULL if there is none. */
char *cw_cross_file_string(const CwCrossFile *file, const char *section, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCrossFile, cw_cross_file_free)
