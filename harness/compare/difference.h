/* Where two values of one shape differ, leaving out what is no fault. */
#pragma once

#include "type/shape.h"

typedef struct {
    CwPath path;
    const CwShape *shape;        /* a leaf; or a list or union that differs in length or member */
    const CwValue *left, *right; /* borrowed from the values compared */
} CwDifference;

/*
 * The CwDifference of each part, in declaration order; of an array's elements, only the first
 * few. ABSENT parts equal anything, NaNs equal each other, a long double counts at the narrower
 * precision, and text ends at its NUL. `peer` is the one that `right` comes from: constants that
 * are one number there are the same.
 */
GArray *cw_differences(const CwShape *shape, const CwValue *left, const CwValue *right, guint peer);

/* The same with every element of each array. */
GArray *cw_all_differences(const CwShape *shape, const CwValue *left, const CwValue *right,
                           guint peer);

/* Whether there are none. */
gboolean cw_values_agree(const CwShape *shape, const CwValue *left, const CwValue *right,
                         guint peer);
