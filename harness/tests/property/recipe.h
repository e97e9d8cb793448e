/* The ways in which a random codec can send one field, rightly and wrongly. */
#pragma once

#include <glib.h>

/*
 * Pieces of C over wire.h. In them `$` is the field, `@` the message's byte order and `c` the
 * cursor. A fault is planted by taking `bad_put`, `bad_get` or both.
 */
typedef struct {
    const char *declaration;
    const char *put, *get;
    const char *fault;             /* its name; or NULL if this recipe is only ever right */
    const char *bad_put, *bad_get; /* either may be NULL */
    const char *kinds;   /* those that describe the fault fairly, with spaces between them */
    gboolean both_sides; /* the fault makes sense only on both sides at once */
    gboolean allocates;
} CwFieldRecipe;

extern const CwFieldRecipe cw_field_recipes[];
extern const guint cw_field_recipe_count;

/* Faulty ways to send a list's count. */
extern const CwFieldRecipe cw_count_recipes[];
extern const guint cw_count_recipe_count;
