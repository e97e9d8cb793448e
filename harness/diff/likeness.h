/* Measures of how alike two messages are, from their bytes alone. */
#pragma once

#include "diff/corpus.h"

enum { CW_TRAITS_PER_RECORD = 24 };

/* None of the hashes here is 0. */
guint64 cw_hash_mix(guint64 hash, guint64 word);
guint64 cw_hash_bytes(guint64 hash, const guint8 *bytes, gsize length);

/* A hash that stays the same when bytes change places, or when zeros and ones come and go. */
guint64 cw_record_bag(const CwRecord *record);

/* A hash of one small part of a record, or 0. A change in one field leaves most as they were. */
guint64 cw_record_trait(const CwRecord *record, guint number);

/* The bytes that differ, if one record has a single run of bytes more than the other. */
gsize cw_record_distance(const CwRecord *left, const CwRecord *right);

gboolean cw_record_equal(const CwRecord *left, const CwRecord *right);
