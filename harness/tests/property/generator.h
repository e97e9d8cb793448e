/* Random messages with planted faults, as C. */
#pragma once

#include "property/recipe.h"

typedef struct {
    char *field; /* a member path */
    const CwFieldRecipe *recipe;
    const char *side;
    gboolean in_count; /* so the list or its count may be blamed */
} CwPlanted;

/*
 * Appends the message "m<number>", which depends on `number` alone, and its codec. Returns an array
 * of its CwPlanted faults, of which there are none, one or two.
 */
GArray *cw_generator_write(GString *out, guint32 number);
