/* What the file of accepted findings does to a result, and the other way round. */
#pragma once

#include "finding/result.h"

/*
 * Marks each finding whose targets are all accepted by the file at `path`, and no other. After a
 * check that was done in full, an entry is stale if one of its targets ran and does not have the
 * finding. A file that does not exist accepts nothing; one that cannot be read is a problem.
 * `accept` is the command line that edits the file, for a hint.
 */
void cw_gate_apply(const char *path, const char *accept, CwResult *result);

/* Which findings to accept, and why. Each list may be NULL or empty for any. */
typedef struct {
    const char *reason; /* NULL accepts none */
    const char *const *messages, *const *fields, *const *kinds;
    gboolean prune; /* also take stale entries away */
} CwAcceptance;

/* Edits the file for the findings of `result` that would fail. Returns a line for each change. */
GString *cw_gate_update(const char *path, const CwResult *result, const CwAcceptance *acceptance,
                        GError **error);
