/* Keeps counts and tags in step with the lists and unions that they control. */
#pragma once

#include "type/shape.h"

/* The path of the count or tag that controls the field at `path`. */
CwPath cw_settle_control_path(const CwShape *field, const CwPath *path);

/* The member of a union that `tag` makes live, and the one that is live in `value`; or NULL. */
CwShape *cw_settle_member_for(const CwShape *shape, guint64 tag);
CwShape *cw_settle_live_member(const CwShape *shape, const CwValue *value);

/*
 * For a value that a user wrote: a count or tag that is ABSENT follows its list or union. One that
 * contradicts it is an error. Returns the settled value.
 */
CwValue *cw_settle_controls(const CwShape *shape, const CwValue *value, GError **error);

/*
 * The other way round, for a generated value: lists and unions follow their counts and tags, and
 * `make` gives each new element, member or byte string (of the length asked for).
 */
#define CW_ANY_LENGTH G_MAXSIZE
typedef CwValue *(*CwMakeValue)(const CwShape *shape, gsize length, gpointer data);
CwValue *cw_settle_lists(const CwShape *shape, const CwValue *value, CwMakeValue make,
                         gpointer data);
