/* Prints a list as it comes, in text or as an array in JSON, and then what it lacks. */
#pragma once

#include "cli/options.h"

typedef struct {
    gboolean json;
    const char *key; /* of the array */
    guint64 count;
    GString *out; /* the entry that is being written; NULL before the first */
} CwListing;

/* Returns where to write the next entry. One in JSON is an object, with no newline after it. */
GString *cw_listing_begin_entry(CwListing *listing);

/* Prints it. Returns FALSE if standard output takes no more. */
gboolean cw_listing_end_entry(CwListing *listing);

/* Ends the list. If there are `problems`, the list is not complete and they become the error. */
gboolean cw_listing_end(CwListing *listing, const char *const *problems, GError **error);
