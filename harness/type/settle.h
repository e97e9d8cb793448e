/* Keeps counts and tags in step with the lists and unions that they control. */
#pragma once

#include "type/shape.h"

/* The path of the count or tag that controls the field at `path`. */
CwPath cw_settle_control_path(const CwShape *field, const CwPath *path);

/*
 * For a value that a user wrote: a count or tag that is ABSENT follows its list or union. One that
 * contradicts it is an error, as is a list that is too long. Returns the settled value.
 */
CwValue *cw_settle_controls(const CwShape *shape, const CwValue *value, GError **error);

/*
 * The other way round, for a generated value: lists and unions follow their counts and tags, and
 * `make` gives each new element, member or byte string (of the length asked for).
 */
typedef CwValue *(*CwMakeValue)(const CwShape *shape, gsize length, gpointer data);
CwValue *cw_settle_lists(const CwShape *shape, const CwValue *value, CwMakeValue make,
                         gpointer data);
