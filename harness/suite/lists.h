/* The lists of texts and of files in a suite. One text may stand for a list of one. */
#pragma once

#include "suite/yaml.h"

/* Each appends what is under `key`, if anything, to `list`, which owns strings. */
gboolean cw_lists_texts(const CwYaml *mapping, const char *key, GPtrArray *list, GError **error);

/* One text that is not in a list is split into words, as a shell would. */
gboolean cw_lists_words(const CwYaml *mapping, const char *key, GPtrArray *list, GError **error);

/*
 * Expands globs from `directory` into absolute paths, each listed once. An entry with a ${variable}
 * is kept as it is. One that names no file is an error, which is put into `unmatched` unless that
 * is NULL.
 */
gboolean cw_lists_files(const CwYaml *mapping, const char *key, const char *directory,
                        GPtrArray *list, GPtrArray *unmatched, GError **error);
