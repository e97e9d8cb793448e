/* Compiler commands, run by ninja in parallel and only when what they read has changed. */
#pragma once

#include <glib.h>

typedef struct CwNinja CwNinja;

typedef enum {
    CW_STEP_COMPILE,
    CW_STEP_LINK,
    CW_STEP_SHARED, /* compiles for many builds; its output's name covers all that it reads */
} CwStep;

/* Commands run in `folder`, which the caller keeps other runs out of. */
CwNinja *cw_ninja_new(const char *folder);
void cw_ninja_free(CwNinja *ninja);

/*
 * Adds a step, unless one already makes `output`. `command` lacks its -o. The
 * output and `inputs`, which other steps make and may be NULL, are relative to
 * the folder. The step also runs again when `stamp` changes.
 */
void cw_ninja_add(CwNinja *ninja, CwStep step, const char *output, const GPtrArray *command,
                  const GPtrArray *inputs, const char *stamp);

/* Runs all steps that can run. A step that fails is no error here: see cw_ninja_failure(). */
gboolean cw_ninja_run(CwNinja *ninja, guint jobs, GError **error);

/* What the command that should have made `output` printed, or NULL if the file is there. */
char *cw_ninja_failure(const CwNinja *ninja, const char *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwNinja, cw_ninja_free)
