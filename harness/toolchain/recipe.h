/* A codec's description made concrete for one target. */
#pragma once

#include "base/codec.h"
#include "toolchain/target.h"

/* The lists hold strings, with variables replaced and paths absolute. */
typedef struct {
    const CwCodec *codec;
    const CwTarget *target;
    char *folder; /* this target's own, in the cache */
    char *root;   /* unpacked packages, or NULL */
    char *source; /* unpacked source packages, or NULL */
    char *runner; /* a program that the user built, or NULL */
    GPtrArray *sources;
    GPtrArray *cflags; /* with the include folders and pkg-config's */
    GPtrArray *libs;
    GPtrArray *library_path; /* where its shared libraries are when it runs */
    GPtrArray *environment;
} CwRecipe;

/*
 * Does all that comes before compiling, in a new folder under `parent`: unpacks
 * packages, runs the user's build command and asks pkg-config. Recipes for
 * different targets can be made in parallel. Borrows `codec` and `target`.
 */
CwRecipe *cw_recipe_new(const CwCodec *codec, const CwTarget *target, const char *parent,
                        GError **error);
void cw_recipe_free(CwRecipe *recipe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRecipe, cw_recipe_free)
