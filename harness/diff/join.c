#include "diff/join.h"

#include <string.h>

/* A key, and the items that have it. Places are stored plus one, so that 0 is none. */
typedef struct {
    guint64 key;
    guint32 left, right;
} Slot;

#define SEVERAL G_MAXUINT32

enum { KEYS_AT_ONCE = 12 };

typedef struct {
    Slot *slots;
    gsize size; /* a power of two */
} Table;

static Table make_table(guint items)
{
    gsize size = (gsize)1 << g_bit_storage((gulong)items * 3 / 2);

    return (Table){ g_new0(Slot, size), size };
}

/* The key's slot, or the empty one that it would take. */
static Slot *find(const Table *table, guint64 key)
{
    gsize place = key * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> 32;

    for (;; place++) {
        Slot *slot = &table->slots[place & (table->size - 1)];
        if (slot->key == key || slot->key == 0)
            return slot;
    }
}

guint *cw_join_in_order(const GPtrArray *left, const GPtrArray *right, CwKeyFunction key)
{
    guint *matches = g_new(guint, left->len);
    g_autofree guint32 *following = g_new(guint32, right->len);
    Table table = make_table(right->len);

    for (guint i = right->len; i-- > 0;) {
        guint64 value = key(right->pdata[i], 0);
        Slot *slot = find(&table, value);
        following[i] = slot->right;
        if (value != 0)
            *slot = (Slot){ .key = value, .right = i + 1 };
    }
    for (guint i = 0; i < left->len; i++) {
        Slot *slot = find(&table, key(left->pdata[i], 0));
        matches[i] = slot->right ? slot->right - 1 : CW_UNMATCHED;
        if (slot->right)
            slot->right = following[matches[i]];
    }
    g_free(table.slots);
    return matches;
}

/* Several keys of each item are taken at once, while its bytes are in the processor's cache. */
static void take_keys(const GPtrArray *items, CwKeyFunction key, guint first, guint count,
                      guint64 *keys)
{
    for (gsize i = 0; i < items->len; i++) {
        for (guint number = 0; number < count; number++)
            keys[(gsize)number * items->len + i] = key(items->pdata[i], first + number);
    }
}

/* Returns whether any item on the right has the key at all. */
static gboolean fill(Table *table, const guint64 *left, guint left_count, const guint64 *right,
                     guint right_count)
{
    gboolean any = FALSE;

    for (guint i = 0; i < right_count; i++) {
        if (right[i] == 0)
            continue;
        if (!any)
            memset(table->slots, 0, table->size * sizeof(Slot));
        any = TRUE;

        Slot *slot = find(table, right[i]);
        *slot = (Slot){ .key = right[i], .right = slot->right ? SEVERAL : i + 1 };
    }
    for (guint i = 0; any && i < left_count; i++) {
        Slot *slot = find(table, left[i]);
        if (slot->key != 0)
            slot->left = slot->left ? SEVERAL : i + 1;
    }
    return any;
}

/* Boyer and Moore's majority vote: one candidate and its lead are all that an item needs. */
static void vote(const Table *table, guint *candidates, guint *leads)
{
    for (gsize i = 0; i < table->size; i++) {
        const Slot *slot = &table->slots[i];
        if (slot->left == 0 || slot->left == SEVERAL || slot->right == SEVERAL)
            continue;

        guint voter = slot->left - 1;
        if (leads[voter] == 0)
            candidates[voter] = slot->right - 1;
        if (candidates[voter] == slot->right - 1)
            leads[voter]++;
        else
            leads[voter]--;
    }
}

guint *cw_join_by_votes(const GPtrArray *left, const GPtrArray *right, CwKeyFunction key,
                        guint keys)
{
    guint *matches = g_new0(guint, left->len);
    g_autofree guint *leads = g_new0(guint, left->len);
    g_autofree guint *best = g_new0(guint, right->len);
    g_autofree guint64 *left_keys = g_new(guint64, (gsize)KEYS_AT_ONCE * left->len);
    g_autofree guint64 *right_keys = g_new(guint64, (gsize)KEYS_AT_ONCE * right->len);
    Table table = make_table(right->len);

    for (guint first = 0; first < keys && left->len > 0 && right->len > 0; first += KEYS_AT_ONCE) {
        guint count = MIN(KEYS_AT_ONCE, keys - first);

        take_keys(left, key, first, count, left_keys);
        take_keys(right, key, first, count, right_keys);
        for (gsize i = 0; i < count; i++) {
            if (fill(&table, left_keys + i * left->len, left->len, right_keys + i * right->len,
                     right->len))
                vote(&table, matches, leads);
        }
    }
    g_free(table.slots);

    for (guint i = 0; i < left->len; i++) {
        if (leads[i] > 0)
            best[matches[i]] = MAX(best[matches[i]], leads[i]);
    }
    for (guint i = 0; i < left->len; i++) {
        if (leads[i] > 0 && best[matches[i]] == leads[i])
            best[matches[i]] = 0;
        else
            matches[i] = CW_UNMATCHED;
    }
    return matches;
}
