/* How the bytes of one message become those of another, where no codec says what they mean. */
#pragma once

#include "diff/corpus.h"

typedef struct {
    CwKind kind; /* byte-order, size, or value for any other change */
    gsize offsets[2], sizes[2];
} CwEdit;

/* Empties `edits`, and fills it with the CwEdit between a record and its partner, in order. */
void cw_edits_find(const CwRecord *record, GArray *edits);

/* The bytes of a whole stream that were sent before its partner's capture began, and are passed
 * over. */
gsize cw_edits_head_start(const CwRecord *record);
