/* The targets of one run. */
#pragma once

#include "base/codec.h"
#include "toolchain/target.h"

typedef struct {
    GPtrArray *targets;  /* CwTarget: the reference, then the others in a fixed order */
    GPtrArray *left_out; /* names that `all` or the default skips, since Debian has no build */
} CwSelection;

/*
 * Each of `names` (strings) is a target, a cross file, `all`, or several of
 * these with commas. NULL or none selects the default targets, and a NULL
 * `reference` is x86_64. `codec` may be NULL.
 */
CwSelection *cw_selection_new(const GPtrArray *names, const char *reference, const CwCodec *codec,
                              GError **error);
void cw_selection_free(CwSelection *selection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSelection, cw_selection_free)
