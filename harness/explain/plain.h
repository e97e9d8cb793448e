/* The value that generation starts from, and the bounds within which lists are varied. */
#pragma once

#include "type/settle.h"

/*
 * The value least likely to show any fault: zeros, "a", lists of two, no null pointers. As a
 * CwMakeValue it gives bytes of a stated length a pattern. Lists are not yet settled.
 */
CwValue *cw_plain_value(const CwShape *shape, gsize length, gpointer unused);

/* A whole plain message. */
CwValue *cw_plain_message(const CwShape *shape);

/* `length` elements: those of `kept`, which may be NULL, and then plain ones. */
CwValue *cw_plain_list(const CwShape *shape, gsize length, const CwValue *kept);

/* `length` bytes that rise from `first` by `step`; or that repeat `alphabet`. */
CwValue *cw_plain_pattern(gsize length, guint first, guint step);
CwValue *cw_plain_letters(gsize length, const char *alphabet);

/* Whether a list has no count, and yet any length. */
gboolean cw_list_has_own_length(const CwShape *list);

/* The most elements worth trying in a list; and in all the lists that share a count. */
gsize cw_list_room(const CwShape *list);
gsize cw_count_room(const CwShape *count);

/* What one element adds to a count. */
guint64 cw_count_unit(const CwShape *count);

/* The tags that make a union's member live; NULL if it has none, or cannot be made. */
const GArray *cw_member_tags(const CwShape *member);
