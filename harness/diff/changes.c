#include "diff/changes.h"

#include "compare/relation.h"
#include "diff/wiremap.h"
#include "type/format.h"
#include "value/address.h"

#include <string.h>

enum {
    SHOWN_BYTES = 48,
    PORT_SIZE = 2,
    HOST_START = CW_ADDRESS_HEADER + PORT_SIZE,
    MAX_KEY = 64,
    MAX_TALLIES = 20000, /* past this, the entries of lists are no longer told apart */
    MAX_LOCATED = 64,
    /* Any number can become 255 or 0, so a cut to 8 or 16 bits is believed only of several. */
    FEW_INSTANCES = 4,
};

/* The looser relations hold between too many unrelated values. */
#define TELLING (CW_RELATION_SWAPPED | CW_RELATION_EXTENDED | CW_RELATION_CUT)

/* One difference. */
typedef struct {
    guint relations;
    gboolean numeric;
    guint64 numbers[2];
    gboolean in_text;
} Instance;

/* What all instances of a tally have in common. */
typedef struct {
    Instance first;
    guint relations;
    gboolean narrow[2]; /* in this capture, the number always fits 32 bits and the other never */
    gboolean varies[2];
    CwPath path;
} Evidence;

typedef struct {
    CwTallies *tallies;
    const CwRecord *record;
    const CwDifference *difference;
} Context;

static gboolean fits_32_bits(guint64 number, gboolean in_text)
{
    /* All ones is the largest number, rather than -1, where the other has 32 of them. */
    return number <= G_MAXUINT32 || (!in_text && number >= (guint64)G_MININT32);
}

static void describe(CwTally *tally, const Context *context, const Instance *instance)
{
    const CwDifference *difference = context->difference;
    Evidence *evidence = g_new(Evidence, 1);

    *evidence =
        (Evidence){ *instance, TELLING, { TRUE, TRUE }, { FALSE, FALSE }, difference->path };
    tally->data = evidence;
    tally->subject = cw_format_path(tally->category->message->shape, &difference->path);
    if (g_str_equal(tally->subject, difference->shape->path))
        g_clear_pointer(&tally->subject, g_free);
    for (guint side = 0; side < 2; side++) {
        const CwValue *value = side ? difference->right : difference->left;
        tally->values[side] =
            value ? cw_format_value(difference->shape, value, SHOWN_BYTES) : g_strdup("nothing");
    }
}

typedef Instance (*Relate)(const CwDifference *difference);

static void count(const Context *context, const char *aspect, Relate relate)
{
    gboolean is_new;
    CwTally *tally = cw_tallies_count(context->tallies, context->record, context->difference->shape,
                                      aspect, &is_new);

    if (!is_new && ((const Evidence *)tally->data)->relations == CW_RELATION_NONE)
        return;

    Instance instance = relate(context->difference);
    if (is_new)
        describe(tally, context, &instance);

    Evidence *evidence = tally->data;
    evidence->relations &= instance.relations;
    for (guint side = 0; side < 2; side++) {
        evidence->narrow[side] &= instance.numeric &&
                                  fits_32_bits(instance.numbers[side], instance.in_text) &&
                                  !fits_32_bits(instance.numbers[!side], instance.in_text);
        evidence->varies[side] |= instance.numbers[side] != evidence->first.numbers[side];
    }
}

/* Reads the number at *text, if one is there. */
static gboolean read_number(const char **text, guint64 *number)
{
    gboolean negative = **text == '-';
    gboolean hex = g_ascii_strncasecmp(*text, "0x", 2) == 0;
    char *end;

    if (!g_ascii_isdigit((*text)[negative]))
        return FALSE;
    *number = g_ascii_strtoull(*text, &end, hex ? 16 : 10);
    *text = end;
    return TRUE;
}

/* Texts that differ only in numbers, each of which has been through 32 bits, are related. */
static Instance relate_texts(const CwDifference *difference)
{
    const CwValue *left = difference->left;
    const CwValue *right = difference->right;
    Instance instance = { CW_RELATION_CUT, FALSE, { 0, 0 }, TRUE };

    if (!left || !right || left->kind != CW_VALUE_BYTES || right->kind != CW_VALUE_BYTES)
        return (Instance){ 0 };
    for (const char *a = (const char *)left->bytes, *b = (const char *)right->bytes; *a || *b;) {
        const char *after[2] = { a, b };
        guint64 numbers[2];

        if (!read_number(&after[0], &numbers[0]) || !read_number(&after[1], &numbers[1])) {
            if (*a++ != *b++)
                return (Instance){ 0 };
            continue;
        }
        a = after[0];
        b = after[1];
        if (numbers[0] == numbers[1])
            continue;

        const guint64 wire[2] = { GUINT64_TO_LE(numbers[0]), GUINT64_TO_LE(numbers[1]) };
        CwRelation relation =
            cw_relate_bytes((const guint8 *)&wire[0], (const guint8 *)&wire[1], sizeof *wire);
        if (MIN(numbers[0], numbers[1]) > G_MAXUINT32 || MAX(numbers[0], numbers[1]) <= G_MAXUINT32)
            return (Instance){ 0 };
        instance.relations &= relation;
        instance.numeric = TRUE;
        memcpy(instance.numbers, numbers, sizeof numbers);
    }
    return instance.numeric ? instance : (Instance){ 0 };
}

static Instance relate_values(const CwDifference *difference)
{
    const CwValue *left = difference->left;
    const CwValue *right = difference->right;
    Instance instance = { .relations = cw_relate_values(difference->shape, left, right) };

    if (left->kind == CW_VALUE_INTEGER && right->kind == CW_VALUE_INTEGER)
        instance = (Instance){ instance.relations, TRUE, { left->bits, right->bits }, FALSE };
    return instance;
}

static Instance relate_part(const CwDifference *difference, gsize start, gsize size)
{
    CwRelation relations =
        cw_relate_bytes(difference->left->bytes + start, difference->right->bytes + start, size);

    return (Instance){ .relations = relations & CW_RELATION_SWAPPED };
}

static Instance relate_hosts(const CwDifference *difference)
{
    return relate_part(difference, HOST_START, difference->left->length - HOST_START);
}

static Instance relate_ports(const CwDifference *difference)
{
    return relate_part(difference, CW_ADDRESS_HEADER, PORT_SIZE);
}

/* Ports differ from run to run, and must not hide what happens to hosts. */
static void count_address(const Context *context)
{
    const CwValue *left = context->difference->left;
    const CwValue *right = context->difference->right;

    if (memcmp(left->bytes + HOST_START, right->bytes + HOST_START, left->length - HOST_START) != 0)
        count(context, "the host", relate_hosts);
    if (memcmp(left->bytes, right->bytes, HOST_START) != 0)
        count(context, "the port", relate_ports);
}

static gboolean are_like_addresses(const CwDifference *difference)
{
    const CwValue *left = difference->left;
    const CwValue *right = difference->right;

    return difference->shape->kind == CW_SHAPE_ADDRESS && left->kind == CW_VALUE_BYTES &&
           right->kind == CW_VALUE_BYTES && left->length == right->length &&
           left->length > HOST_START &&
           (left->bytes[0] == CW_ADDRESS_INET || left->bytes[0] == CW_ADDRESS_INET6) &&
           memcmp(left->bytes, right->bytes, CW_ADDRESS_HEADER) == 0;
}

/* The KEY of an entry "KEY=value"; NULL for any other value. */
static char *key_of(const CwValue *entry)
{
    const guint8 *equals = entry->kind == CW_VALUE_BYTES
                               ? memchr(entry->bytes, '=', MIN(entry->length, MAX_KEY))
                               : NULL;

    return equals ? g_strndup((const char *)entry->bytes, (gsize)(equals - entry->bytes)) : NULL;
}

/* The entries by key; NULL unless each has one of its own. */
static GHashTable *index_entries(const CwValue *list)
{
    g_autoptr(GHashTable) entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (!list || list->kind != CW_VALUE_LIST)
        return NULL;
    for (gsize i = 0; i < list->length; i++) {
        char *key = key_of(list->items[i]);
        if (!key || !g_hash_table_insert(entries, key, list->items[i]))
            return NULL;
    }
    return g_steal_pointer(&entries);
}

static void count_entry(const Context *list, const CwShape *shape, const CwPath *path,
                        const char *key, const CwValue *left, const CwValue *right)
{
    CwDifference difference = { *path, shape, left, right };
    Context context = { list->tallies, list->record, &difference };

    if (!left || !right || !cw_value_equal(left, right))
        count(&context, cw_tallies_list(list->tallies)->len < MAX_TALLIES ? key : NULL,
              relate_texts);
}

/* A list of settings, such as an environment, is a field for each key, in any order. */
static gboolean count_settings(const Context *context, CwValue *const values[2])
{
    const CwShape *list = context->difference->shape;

    if (list->kind != CW_SHAPE_ARRAY && list->parent)
        list = list->parent;
    if (list->kind != CW_SHAPE_ARRAY || cw_shape_item(list, 0)->flavour != CW_FLAVOUR_TEXT)
        return FALSE;

    CwPath path = context->difference->path;
    path.depth = list->depth;

    const CwValue *lists[2] = { cw_value_at(values[0], &path), cw_value_at(values[1], &path) };
    g_autoptr(GHashTable) left = index_entries(lists[0]);
    g_autoptr(GHashTable) right = left ? index_entries(lists[1]) : NULL;
    if (!right)
        return FALSE;
    path.depth++;
    for (guint side = 0; side < 2; side++) {
        for (guint32 i = 0; i < lists[side]->length; i++) {
            g_autofree char *key = key_of(lists[side]->items[i]);
            path.steps[path.depth - 1] = i;
            if (side == 0 || !g_hash_table_contains(left, key))
                count_entry(context, cw_shape_item(list, 0), &path, key,
                            g_hash_table_lookup(left, key), g_hash_table_lookup(right, key));
        }
    }
    return TRUE;
}

gboolean cw_changes_count(CwTallies *tallies, const CwRecord *record, CwValue *const values[2],
                          const CwDifference *difference)
{
    const Context context = { tallies, record, difference };

    if (count_settings(&context, values))
        return TRUE;
    if (are_like_addresses(difference))
        count_address(&context);
    else
        count(&context, NULL,
              difference->shape->flavour == CW_FLAVOUR_TEXT ? relate_texts : relate_values);
    return FALSE;
}

static void name_cause(const CwTallies *tallies, CwTally *tally, const Evidence *evidence)
{
    guint relations = evidence->relations;
    gboolean narrow = evidence->narrow[0] || evidence->narrow[1];

    if (!narrow && !(tally->count >= FEW_INSTANCES && evidence->varies[0] && evidence->varies[1]))
        relations &= ~(guint)CW_RELATION_CUT;
    tally->kind = cw_relation_kind((CwRelation)relations);
    if (tally->kind == CW_KIND_BYTE_ORDER) {
        tally->summary = g_strdup("is byte-swapped");
    } else if (tally->kind == CW_KIND_SIGNEDNESS) {
        tally->summary = g_strdup("is sign-extended on one side only");
    } else if (tally->kind == CW_KIND_RANGE && narrow) {
        g_autofree char *file =
            g_path_get_basename(cw_tallies_name(tallies, evidence->narrow[1] ? 1 : 0));
        tally->summary =
            g_strdup_printf("%s cut to 32 bits in %s,",
                            evidence->first.in_text ? "has a number that is" : "is", file);
    } else if (tally->kind == CW_KIND_RANGE) {
        tally->summary = g_strdup("loses its upper bytes on one side");
    }
}

void cw_changes_conclude(CwTallies *tallies, CwCluster *cluster)
{
    const GPtrArray *list = cw_tallies_list(tallies);
    guint located = 0;

    for (guint i = 0; i < list->len; i++) {
        CwTally *tally = list->pdata[i];
        const Evidence *evidence = tally->data;

        if (!evidence)
            continue;
        name_cause(tallies, tally, evidence);
        if (tally->kind == CW_KIND_VALUE || evidence->first.in_text || located++ >= MAX_LOCATED)
            continue;
        tally->places[0] = cw_wiremap_locate(cluster, tally->first, &evidence->path);
        tally->places[1] = cw_wiremap_locate(cluster, tally->first->partner, &evidence->path);
    }
}
