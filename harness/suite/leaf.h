/* The fields of a vector that have no parts: numbers, bytes and addresses. */
#pragma once

#include "suite/yaml.h"
#include "type/shape.h"

/* Reads a node that is not null. A constant's name means its number on peer `reference`. */
CwValue *cw_leaf_read(CwYaml *node, const CwShape *shape, guint reference, GError **error);

/* Appends YAML that reads back as `value`. Returns FALSE, with `out` as it was, if there is none.
 */
gboolean cw_leaf_write(GString *out, const CwValue *value, const CwShape *shape, guint reference);
