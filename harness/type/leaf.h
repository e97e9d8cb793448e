/* The shapes that hold no others: numbers, and the C library's addresses. */
#pragma once

#include "type/annotation.h"
#include "type/shape.h"

/* Makes `shape` a leaf if `type` is one, and says whether it is. */
gboolean cw_leaf_shape(CwShape *shape, guint peer, const CwType *type, const GArray *annotations);

/* Limits a number or string to the values of its CW_CONSTANTS. */
void cw_leaf_set_constants(CwShape *shape, guint peer, const CwDeclaration *constants);
