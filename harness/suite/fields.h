/* The `fields` of a vector: a value as YAML, by the names of its shape. */
#pragma once

#include "suite/yaml.h"
#include "type/shape.h"

/* Fields that are left out are ABSENT. A constant's name means its number on peer `reference`. */
CwValue *cw_fields_read(CwYaml *node, const CwShape *shape, guint reference, GError **error);

/*
 * Appends what follows the colon of a key that stands `indent` columns in, and a newline. Parts
 * that are ABSENT, or that YAML cannot carry, are left out.
 */
void cw_fields_write(GString *out, const CwValue *value, const CwShape *shape, guint reference,
                     guint indent);

/* Whether cw_fields_write() leaves out nothing but what is ABSENT, and can be read back. */
gboolean cw_fields_can_write(const CwValue *value, const CwShape *shape, guint reference);
