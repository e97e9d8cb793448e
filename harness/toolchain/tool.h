/* Running a build tool to its end. */
#pragma once

#include <glib.h>

/*
 * Runs `words` in `directory`, with the NAME=VALUE `settings` added to the
 * environment; both may be NULL. Returns what it wrote to standard output. If
 * it fails, the error holds the last lines that it printed.
 */
char *cw_tool_run(const GPtrArray *words, const char *directory, const GPtrArray *settings,
                  GError **error);

/* This process's environment with the NAME=VALUE `settings`, which may be NULL. */
GStrv cw_tool_environment(const GPtrArray *settings);
