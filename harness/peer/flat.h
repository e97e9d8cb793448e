/* Values in the form in which runners take and give them. */
#pragma once

#include "type/shape.h"

/* The same bytes serve every peer. What is ABSENT becomes zero, null or empty. */
GBytes *cw_flat_pack(const CwShape *shape, const CwValue *value);

/*
 * Reads what `peer` gave for a message: the payload of a decode after its first word.
 * Whatever is cut short or malformed is UNREADABLE.
 */
CwValue *cw_flat_unpack(const CwShape *shape, guint peer, const guint8 *flat, gsize length);

/* The value that an encoder is given: with zeros, nulls and empty lists for what is ABSENT. */
CwValue *cw_flat_complete(const CwShape *shape, const CwValue *value);
