/* The values that a field is tried with. */
#pragma once

#include "explain/plain.h"

/*
 * What to put in place of `current`, the most telling first: bytes that all differ, high bits,
 * negatives, every enumerator, lengths through each remainder of 8. With `few`, only enough to
 * find the field on the wire. The array owns the values.
 */
GPtrArray *cw_probe_values(const CwShape *shape, const CwValue *current, gboolean few);

/* Whether changing the field changes what else the message holds: a count, tag, list or pointer. */
gboolean cw_probe_is_structural(const CwShape *shape);

/*
 * The value with bytes of its own in each field that has its most telling probe, so that no two
 * fields can be taken for each other. Numbers below `least` are left, since codecs often check
 * them.
 */
CwValue *cw_probe_distinguish(const CwShape *shape, const CwValue *value, guint64 least);

/* For a number of which the codec takes some values only: each power of two, of either sign. */
GPtrArray *cw_probe_powers(const CwShape *shape, const CwValue *current);
