/* Counts of the differences between two captures, a field at a time, and the findings they make. */
#pragma once

#include "diff/corpus.h"

typedef struct {
    gboolean known;
    gsize offset, size;
} CwWhere;

/* All instances of a difference in one field, or in one aspect of it. */
typedef struct {
    const CwCategory *category;
    const CwShape *shape; /* NULL where no field is known */
    char *aspect;         /* "port", the key of a list's entry, an offset; or NULL */
    guint64 count;        /* of pairs */
    const CwRecord *first, *last;

    /* The rest is the caller's to fill. The tally owns the texts. */
    CwKind kind;     /* `value` unless one cause explains every instance */
    char *summary;   /* "is byte-swapped"; NULL for "differs" */
    char *place;     /* with no field, what follows the message's name: "at offset 10" */
    char *subject;   /* of the first instance: "steps[2].id" */
    char *values[2]; /* the same, in each capture */
    CwWhere places[2];
    gpointer data; /* freed with g_free() */
} CwTally;

typedef struct CwTallies CwTallies;

CwTallies *cw_tallies_new(const CwCorpus *corpus);
void cw_tallies_free(CwTallies *tallies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTallies, cw_tallies_free)

/*
 * Counts the pair that `record`, of the first capture, belongs to; a record with no partner may be
 * of either. An element is counted with its list. *is_new says whether this made the tally.
 */
CwTally *cw_tallies_count(CwTallies *tallies, const CwRecord *record, const CwShape *shape,
                          const char *aspect, gboolean *is_new);

/* Of CwTally, in the order in which they were made. */
const GPtrArray *cw_tallies_list(const CwTallies *tallies);

/* What messages call a capture. */
const char *cw_tallies_name(const CwTallies *tallies, guint capture);

/* Adds one finding for each message, field and kind; `value` ones with `plain_severity`. */
void cw_tallies_report(const CwTallies *tallies, CwSeverity plain_severity, CwResult *result);
