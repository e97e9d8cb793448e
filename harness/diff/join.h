/* Matches the items of two lists by their keys, in linear time. */
#pragma once

#include <glib.h>

#define CW_UNMATCHED G_MAXUINT

/* One of an item's keys, by its number; 0 if it has no such key. */
typedef guint64 (*CwKeyFunction)(gconstpointer item, guint number);

/*
 * Each returns, for each item on the left, the place of its match on the right or CW_UNMATCHED.
 * No place is given twice. The caller frees the array.
 */

/* The first item with some key 0 matches the first with the same, the second the second. */
guint *cw_join_in_order(const GPtrArray *left, const GPtrArray *right, CwKeyFunction key);

/* Each key that exactly one item on each side has is a vote for those two; most votes win. */
guint *cw_join_by_votes(const GPtrArray *left, const GPtrArray *right, CwKeyFunction key,
                        guint keys);
