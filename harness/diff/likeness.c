#include "diff/likeness.h"

#include <string.h>

enum {
    /* From each end: narrow windows, then wide ones. */
    NARROW_WINDOWS = 8,
    NARROW_SIZE = 4,

    WIDE_SIZE = 16,

};

guint64 cw_hash_mix(guint64 hash, guint64 word)
{
    hash = (hash ^ word) * G_GUINT64_CONSTANT(0xff51afd7ed558ccd) + 1;
    hash ^= hash >> 29;
    return hash ? hash : 1;
}

guint64 cw_hash_bytes(guint64 hash, const guint8 *bytes, gsize length)
{
    guint64 word;

    hash = cw_hash_mix(hash, length);
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = cw_hash_mix(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | *bytes++;
    return cw_hash_mix(hash, word);
}

guint64 cw_record_bag(const CwRecord *record)
{
    static guint64 weights[256];
    guint64 sum = 0;

    if (!weights[1]) {
        for (guint byte = 1; byte < 0xff; byte++)
            weights[byte] = cw_hash_mix(cw_hash_mix(0, byte), byte);
    }
    for (gsize i = 0; i < record->length; i++)
        sum += weights[record->bytes[i]];
    return cw_hash_mix(record->category->key, sum);
}

guint64 cw_record_trait(const CwRecord *record, guint number)
{
    gsize window = number / 2;
    gsize size = window < NARROW_WINDOWS ? NARROW_SIZE : WIDE_SIZE;
    gsize before = MIN(window, NARROW_WINDOWS) * NARROW_SIZE +
                   (window - MIN(window, NARROW_WINDOWS)) * WIDE_SIZE;

    if (before + size > record->length)
        return 0;
    return cw_hash_bytes(record->category->key,
                         record->bytes + (number % 2 ? record->length - before - size : before),
                         size);
}

static gsize count_mismatches(const guint8 *left, const guint8 *right, gsize length)
{
    const guint64 low = G_GUINT64_CONSTANT(0x7f7f7f7f7f7f7f7f);
    gsize count = 0;
    gsize at = 0;

    for (guint64 a, b; at + sizeof a <= length; at += sizeof a) {
        memcpy(&a, left + at, sizeof a);
        memcpy(&b, right + at, sizeof b);
        /* A 1 in each byte that differs; the product sums them in the top byte. */
        guint64 differing = ((((a ^ b) & low) + low) | (a ^ b)) >> 7 & (~low >> 7);
        count += differing * (~low >> 7) >> 56;
    }
    for (; at < length; at++)
        count += left[at] != right[at];
    return count;
}

gsize cw_record_distance(const CwRecord *left, const CwRecord *right)
{
    const CwRecord *shorter = left->length < right->length ? left : right;
    const CwRecord *longer = shorter == left ? right : left;
    gsize extra = longer->length - shorter->length;
    gsize count = count_mismatches(shorter->bytes, longer->bytes + extra, shorter->length);
    gsize least = count;

    /* The extra bytes start at the front, and move back a byte at a time. */
    for (gsize at = 0; extra > 0 && at < shorter->length; at++) {
        count += shorter->bytes[at] != longer->bytes[at];
        count -= shorter->bytes[at] != longer->bytes[at + extra];
        least = MIN(least, count);
    }
    return least + extra;
}

gboolean cw_record_equal(const CwRecord *left, const CwRecord *right)
{
    return left->length == right->length && left->category == right->category &&
           memcmp(left->bytes, right->bytes, left->length) == 0;
}
