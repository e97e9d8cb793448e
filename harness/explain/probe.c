#include "explain/probe.h"

#include "value/address.h"

#include <math.h>
#include <string.h>

enum { PLAIN_LENGTH = 2, FEW = 5, LONGEST_TEXT = 4096 };

#define RISING G_GUINT64_CONSTANT(0x0102030405060708)

/* Through each remainder of 8, and past the limits of a word of bits and a one-byte count. */
static const gsize lengths[] = { 3, 1, 0, 2, 4, 5, 6, 7, 8, 9, 17, 33, 65, 130, 260 };
enum { MOST_COMPOUND_ELEMENTS = 17 };

gboolean cw_probe_is_structural(const CwShape *shape)
{
    return shape->controls || shape->kind == CW_SHAPE_POINTER || shape->kind == CW_SHAPE_ARRAY;
}

static gboolean has_own_length(const CwShape *list)
{
    return list->extent == CW_ENDED || list->storage == CW_CONTAINED;
}

/* The most elements worth trying in a list. */
static gsize room_in(const CwShape *list)
{
    gboolean compound = list->kind == CW_SHAPE_ARRAY && cw_shape_item(list, 0)->children->len > 0;
    gsize most = compound || (list->kind == CW_SHAPE_ARRAY && cw_shape_item(list, 0)->controls)
                     ? MOST_COMPOUND_ELEMENTS
                     : LONGEST_TEXT;

    if (list->storage != CW_INLINE)
        return most;
    return MIN(most, list->length - (list->extent == CW_ENDED ? 1 : 0));
}

/* The same, over all the lists that share a count. */
static gsize room_under(const CwShape *count)
{
    const CwShape *root = count;
    gsize most = G_MAXSIZE;

    while (root->parent && root->depth > count->controls->anchor_depth)
        root = root->parent;

    g_autoptr(GPtrArray) nodes = cw_shape_nodes(root);
    for (guint i = 0; i < nodes->len; i++)
        if (((const CwShape *)nodes->pdata[i])->control == count)
            most = MIN(most, room_in(nodes->pdata[i]));
    return most;
}

static guint64 unit_under(const CwShape *count)
{
    const CwShape *list = count->controls;

    return list->in_bytes ? list->placements[cw_shape_first_peer(list)].stride : 1;
}

/* Lists within lists are kept short, since their lengths multiply. */
static gsize plain_length(const CwShape *list, gsize room)
{
    guint outer = 0;

    for (const CwShape *above = list->parent; above; above = above->parent)
        outer += above->kind == CW_SHAPE_ARRAY ? 1 : 0;
    return MIN(outer < 2 ? PLAIN_LENGTH : 1, room);
}

static CwValue *number(const CwShape *shape, guint64 bits)
{
    return cw_shape_integer(shape, cw_shape_first_peer(shape), bits);
}

static const GArray *numbers_of(const CwShape *shape)
{
    return shape->placements[cw_shape_first_peer(shape)].values;
}

static const GArray *tags_of(const CwShape *member)
{
    return member->kind == CW_SHAPE_OPAQUE && !member->ignored
               ? NULL
               : member->placements[cw_shape_first_peer(member)].tags;
}

static CwValue *plain_integer(const CwShape *shape)
{
    const CwShape *controlled = shape->controls;

    for (guint i = 0;
         controlled && controlled->kind == CW_SHAPE_UNION && i < controlled->children->len; i++) {
        const GArray *tags = tags_of(controlled->children->pdata[i]);

        if (tags && tags->len > 0)
            return number(shape, g_array_index(tags, guint64, 0));
    }
    if (controlled && controlled->kind != CW_SHAPE_UNION && !shape->constants)
        return number(shape, plain_length(controlled, shape->bits > 1 ? room_under(shape) : 1) *
                                 unit_under(shape));
    if (!shape->constants)
        return cw_value_new_integer(0);

    const GArray *known = numbers_of(shape);
    for (guint i = 0; i < known->len; i++)
        if (g_array_index(known, guint64, i) == 0)
            return number(shape, 0);
    return number(shape, g_array_index(known, guint64, 0));
}

/* `length` bytes that rise from `first` by `step`. */
static CwValue *pattern(gsize length, guint first, guint step)
{
    g_autofree guint8 *bytes = g_malloc(length + 1);

    for (gsize i = 0; i < length; i++)
        bytes[i] = (guint8)(first + i * step + (step ? i / 251 : 0));
    return cw_value_new_bytes(bytes, length);
}

static CwValue *letters(gsize length, const char *alphabet)
{
    g_autofree char *text = g_malloc(length + 1);

    for (gsize i = 0; i < length; i++)
        text[i] = alphabet[i % strlen(alphabet)];
    return cw_value_new_bytes(text, length);
}

static CwValue *plain_list(const CwShape *shape, gsize length, const CwValue *kept)
{
    CwValue *list = cw_value_new_list(length);
    g_autoptr(CwValue) element = NULL;

    for (gsize i = 0; i < length; i++) {
        const CwShape *item = cw_shape_item(shape, i);

        if (kept && i < kept->length) {
            list->items[i] = cw_value_ref(kept->items[i]);
            continue;
        }
        if (!element || shape->kind != CW_SHAPE_ARRAY) {
            cw_value_unref(element);
            /* A zero would end such a list. */
            element = shape->extent == CW_ENDED && item->kind == CW_SHAPE_INTEGER
                          ? cw_value_new_integer(1)
                          : cw_probe_plain(item, CW_ANY_LENGTH, NULL);
        }
        list->items[i] = cw_value_ref(element);
    }
    return list;
}

static const char *plain_address(const CwShape *shape)
{
    if (shape->form == CW_ADDRESS_UNIX)
        return "unix:a";
    return shape->form == CW_ADDRESS_INET6 ? "[::]:0" : "0.0.0.0:0";
}

CwValue *cw_probe_plain(const CwShape *shape, gsize length, gpointer unused G_GNUC_UNUSED)
{
    if (shape->choices)
        return cw_value_ref(shape->choices->pdata[0]);

    switch (shape->kind) {
    case CW_SHAPE_INTEGER:
        return plain_integer(shape);
    case CW_SHAPE_REAL:
        return cw_value_new_real(0, 0);
    case CW_SHAPE_ADDRESS:
        return cw_address_parse(plain_address(shape));
    case CW_SHAPE_BYTES:
    case CW_SHAPE_BITMAP:
        if (length != CW_ANY_LENGTH)
            return length > PLAIN_LENGTH ? letters(length, "abcdefghijk") : letters(length, "a");
        if (shape->flavour == CW_FLAVOUR_TEXT)
            return letters(MIN(1, room_in(shape)), "a");
        return has_own_length(shape) ? pattern(PLAIN_LENGTH, 1, 0)
                                     : pattern(shape->extent == CW_FIXED ? shape->length : 0, 0, 0);
    case CW_SHAPE_ARRAY:
        if (has_own_length(shape))
            return plain_list(shape, plain_length(shape, room_in(shape)), NULL);
        return plain_list(shape, shape->extent == CW_FIXED ? shape->length : 0, NULL);
    case CW_SHAPE_STRUCT:
    case CW_SHAPE_POINTER:
        return plain_list(shape, shape->children->len, NULL);
    case CW_SHAPE_UNION:
        return cw_value_new(CW_VALUE_NULL);
    default:
        return cw_value_new(CW_VALUE_ABSENT);
    }
}

CwValue *cw_probe_plain_message(const CwShape *shape)
{
    g_autoptr(CwValue) plain = cw_probe_plain(shape, CW_ANY_LENGTH, NULL);

    return cw_settle_lists(shape, plain, cw_probe_plain, NULL);
}

typedef struct {
    const CwShape *shape;
    const CwValue *current;
    GPtrArray *values;
} Probes;

static void add(Probes *probes, CwValue *value)
{
    gboolean known = cw_value_equal(value, probes->current);

    /* Enumerators can be thousands, and seldom repeat. */
    for (guint i = 0; !known && i < MIN(probes->values->len, 64); i++)
        known = cw_value_equal(value, probes->values->pdata[i]);
    if (known)
        cw_value_unref(value);
    else
        g_ptr_array_add(probes->values, value);
}

/*
 * Adds a number if some peer holds it. A narrow peer's own limits are left out: there they are
 * ULONG_MAX or LONG_MIN, which a sound codec maps to the wide peers' limits.
 */
static void add_number(Probes *probes, guint64 bits, gboolean negative)
{
    const CwShape *shape = probes->shape;
    gboolean held = FALSE;

    if (negative != (shape->is_signed && (gint64)bits < 0) ||
        (bits == 0 && shape->parent && shape->parent->kind == CW_SHAPE_ARRAY &&
         shape->parent->extent == CW_ENDED))
        return;
    for (guint peer = 0; peer < shape->peer_count; peer++) {
        guint width = cw_shape_bits_on(shape, peer);

        if (!shape->placements[peer].present)
            continue;

        guint64 most = G_MAXUINT64 >> (64 - width) >> (shape->placements[peer].is_signed ? 1 : 0);
        if (width < shape->bits && (bits == most || bits == ~most))
            return;
        held |= cw_shape_held(shape, peer, bits) == bits;
    }
    if (held)
        add(probes, number(shape, bits));
}

static guint narrowest(const CwShape *shape)
{
    guint bits = shape->bits;

    for (guint peer = 0; peer < shape->peer_count; peer++)
        if (shape->placements[peer].present)
            bits = MIN(bits, cw_shape_bits_on(shape, peer));
    return bits;
}

static void add_numbers(Probes *probes)
{

    const guint64 high = G_GUINT64_CONSTANT(0xf1e2d3c4b5a69788);
    const CwShape *shape = probes->shape;
    guint narrow = narrowest(shape);
    guint bytes = MAX(narrow / 8, 1);
    guint64 most = G_MAXUINT64 >> (64 - shape->bits) >> (shape->is_signed ? 1 : 0);

    guint64 flipped =
        ~probes->current->bits & (shape->is_signed ? G_MAXUINT64 : G_MAXUINT64 >> (64 - narrow));

    add_number(probes, RISING >> (64 - 8 * bytes), FALSE);
    add_number(probes, shape->is_signed ? (guint64)-2 : high >> (64 - narrow), shape->is_signed);
    add_number(probes, probes->current->bits ^ 1,
               shape->is_signed && (gint64)probes->current->bits < 0);
    add_number(probes, 0, FALSE);
    add_number(probes, flipped, shape->is_signed && (gint64)flipped < 0);
    add_number(probes, most, FALSE);
    for (guint64 small = 1; small <= 4; small++)
        add_number(probes, small, FALSE);
    add_number(probes, 100, FALSE);
    add_number(probes, G_MAXUINT64 / 0xff >> (64 - 8 * bytes), FALSE);
    for (guint bits = 8; bits <= 64; bits *= 2) {
        add_number(probes, RISING >> (64 - bits), FALSE);
        add_number(probes, high >> (64 - bits), FALSE);
        add_number(probes, 0 - (RISING >> (64 - bits)), TRUE);
    }
    add_number(probes, (guint64)1 << 32, FALSE);
    add_number(probes, (guint64)-100, TRUE);
    add_number(probes, ~most, TRUE);
}

static void add_counts(Probes *probes)
{
    const CwShape *shape = probes->shape;
    const CwShape *controlled = shape->controls;
    gsize room = room_under(shape);

    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
        if (lengths[i] <= room)
            add_number(probes, lengths[i] * unit_under(shape), FALSE);
    if (room < lengths[G_N_ELEMENTS(lengths) - 1])
        add_number(probes, room * unit_under(shape), FALSE);
    if (controlled->nullable)
        add(probes, number(shape, g_array_index(numbers_of(controlled), guint64, 0)));
}

static void add_integers(Probes *probes)
{
    const CwShape *shape = probes->shape;
    const CwShape *controlled = shape->controls;

    for (guint i = 0;
         controlled && controlled->kind == CW_SHAPE_UNION && i < controlled->children->len; i++) {
        const GArray *tags = tags_of(controlled->children->pdata[i]);

        for (guint j = 0; tags && j < tags->len; j++)
            add(probes, number(shape, g_array_index(tags, guint64, j)));
    }
    if (shape->constants) {
        for (guint i = 0; i < numbers_of(shape)->len; i++)
            add(probes, shape->by_place
                            ? cw_value_new_constant(i)
                            : cw_value_new_integer(g_array_index(numbers_of(shape), guint64, i)));
    } else if (controlled) {
        if (controlled->kind != CW_SHAPE_UNION)
            add_counts(probes);
    } else if (shape->flavour == CW_FLAVOUR_BOOL) {
        add_number(probes, 1, FALSE);
        add_number(probes, 0, FALSE);
    } else {
        if (shape->flavour == CW_FLAVOUR_CHAR)
            add_number(probes, 'A', FALSE);
        add_numbers(probes);
    }
}

/* Few have many digits, since x87's excess precision changes how a scaled one is cut. */
static void add_reals(Probes *probes)
{
    static const double reals[] = {
        1.2345678901234567,
        -1.2345678901234567,
        1,
        0,
        -2.25,
        0.5,
        1024.5,
        -300.25,
        0x1.8p31,
        0x1p40,
        -0x1p40,
        0x1p100,
        0x1p-30,
        INFINITY,
        -INFINITY,
        NAN,
    };

    for (gsize i = 0; i < G_N_ELEMENTS(reals); i++)
        add(probes,
            cw_value_new_real(probes->shape->bits == 32 ? (double)(float)reals[i] : reals[i], 0));
}

static void add_texts(Probes *probes)
{
    static const char accented[] = "\u00e9\u20ac\u00fc\u00df";
    gsize room = room_in(probes->shape);
    gsize length =
        probes->current->kind == CW_VALUE_BYTES ? strlen((const char *)probes->current->bytes) : 0;

    add(probes, letters(length, "ZYXWVUTSRQP"));
    add(probes, letters(MIN(length + 1, room), "bcdefghijkl"));
    add(probes, letters(length, "mnopqrstuvw"));
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
        add(probes, letters(MIN(lengths[i], room), "abcdefghijk"));
    if (probes->shape->storage == CW_INLINE)
        add(probes, letters(room, "abcdefghijk"));
    if (room >= 2)
        add(probes, letters(room >= strlen(accented) ? strlen(accented) : 2, accented));
    /* As a signed char, this is EOF. */
    add(probes, letters(MIN(3, room), "a\377"));
}

static void add_bytes(Probes *probes)
{
    gsize length = probes->current->length;

    add(probes, pattern(length, 1, 1));
    add(probes, pattern(length, 0xf1, 0xf1));
    if (probes->shape->extent != CW_ENDED)
        add(probes, pattern(length, 0, 0));
    add(probes, pattern(length, 0xff, 0));
    for (gsize i = 0; has_own_length(probes->shape) && i < G_N_ELEMENTS(lengths); i++)
        add(probes, letters(lengths[i], "abcdefghijk"));
}

static void add_addresses(Probes *probes)
{
    static const struct {
        enum cw_address_form form;
        const char *text;
    } addresses[] = {
        { CW_ADDRESS_INET, "10.1.2.3:6818" },
        { CW_ADDRESS_INET, "192.168.200.129:61922" },
        { CW_ADDRESS_INET, "0.0.0.0:0" },
        { CW_ADDRESS_INET6, "[2001:db8:102:304:506:708:90a:b0c]:6818" },
        { CW_ADDRESS_INET6, "[fe80::f1e2:d3c4%3]:61922" },
        { CW_ADDRESS_UNIX, "unix:b" },
        { CW_ADDRESS_UNIX, "unix:/run/socket" },
    };
    enum { INET6_SIZE = 28 };
    const CwShape *shape = probes->shape;
    gboolean roomy = shape->placements[cw_shape_first_peer(shape)].size >= INET6_SIZE;

    for (gsize i = 0; i < G_N_ELEMENTS(addresses); i++) {
        enum cw_address_form form = addresses[i].form;

        if (form == shape->form ||
            (shape->form == CW_ADDRESS_ANY &&
             (form == CW_ADDRESS_INET || (form == CW_ADDRESS_INET6 && roomy))))
            add(probes, cw_address_parse(addresses[i].text));
    }
}

static void add_for_kind(Probes *probes)
{
    const CwShape *shape = probes->shape;

    if (shape->kind == CW_SHAPE_INTEGER)
        add_integers(probes);
    else if (shape->kind == CW_SHAPE_REAL)
        add_reals(probes);
    else if (shape->kind == CW_SHAPE_ADDRESS)
        add_addresses(probes);
    else if (shape->flavour == CW_FLAVOUR_TEXT)
        add_texts(probes);
    else if (shape->kind == CW_SHAPE_BYTES || shape->kind == CW_SHAPE_BITMAP)
        add_bytes(probes);
    else if (probes->current->kind == CW_VALUE_NULL && !shape->control)
        add(probes, cw_probe_plain(shape, CW_ANY_LENGTH, NULL));

    for (gsize i = 0;
         shape->kind == CW_SHAPE_ARRAY && has_own_length(shape) && i < G_N_ELEMENTS(lengths); i++)
        if (lengths[i] <= room_in(shape))
            add(probes, plain_list(shape, lengths[i], probes->current));
}

GPtrArray *cw_probe_values(const CwShape *shape, const CwValue *current, gboolean few)
{
    Probes probes = { shape, current, cw_value_array_new() };
    /* A null would end such a list. */
    gboolean ends_list =
        shape->parent && shape->parent->kind == CW_SHAPE_ARRAY && shape->parent->extent == CW_ENDED;

    for (guint i = 0; shape->choices && i < shape->choices->len; i++)
        add(&probes, cw_value_ref(shape->choices->pdata[i]));
    if (!shape->choices && (current->kind != CW_VALUE_NULL || !shape->control))
        add_for_kind(&probes);
    if (!shape->choices && !shape->control && !ends_list && cw_shape_can_be_null(shape))
        add(&probes, cw_value_new(CW_VALUE_NULL));
    if (few && probes.values->len > FEW)
        g_ptr_array_set_size(probes.values, FEW);
    return probes.values;
}

static guint8 next_byte(guint *counter)
{
    return (guint8)(1 + (*counter)++ % 0x7e);
}

static CwValue *distinguish(const CwShape *shape, const CwValue *value, guint64 least,
                            guint *counter)
{
    if (value->kind == CW_VALUE_LIST) {
        CwValue *list = cw_value_new_list(value->length);

        for (gsize i = 0; i < list->length; i++)
            list->items[i] = distinguish(cw_shape_item(shape, i), value->items[i], least, counter);
        return list;
    }
    if (shape->constants || shape->controls || shape->flavour == CW_FLAVOUR_BOOL)
        return cw_value_ref(value);
    if (value->kind == CW_VALUE_INTEGER && value->bits >= least && narrowest(shape) >= 8 &&
        value->bits == RISING >> (64 - narrowest(shape) / 8 * 8)) {
        guint64 bits = 0;

        for (guint i = 0; i < narrowest(shape) / 8; i++)
            bits = bits << 8 | next_byte(counter);
        return cw_value_new_integer(bits);
    }
    if (value->kind == CW_VALUE_REAL && value->high > 1 && value->high < 2)
        return cw_value_new_real((float)(value->high + next_byte(counter) / 128.0), 0);
    if (value->kind != CW_VALUE_BYTES || shape->kind != CW_SHAPE_BYTES || value->length == 0)
        return cw_value_ref(value);
    if (shape->flavour == CW_FLAVOUR_TEXT)
        return value->bytes[0] == 'Z'
                   ? letters(value->length, &G_CSET_A_2_Z[next_byte(counter) % 26])
                   : cw_value_ref(value);

    guint first = next_byte(counter);
    *counter += (guint)MIN(value->length, sizeof(guint64));
    return value->bytes[0] == 1 ? pattern(value->length, first, 1) : cw_value_ref(value);
}

CwValue *cw_probe_distinguish(const CwShape *shape, const CwValue *value, guint64 least)
{
    guint counter = 0;

    return distinguish(shape, value, least, &counter);
}

GPtrArray *cw_probe_powers(const CwShape *shape, const CwValue *current)
{
    Probes probes = { shape, current, cw_value_array_new() };

    for (guint bit = 3; shape->kind == CW_SHAPE_INTEGER && !shape->constants && !shape->controls &&
                        shape->flavour != CW_FLAVOUR_BOOL && bit < shape->bits;
         bit++) {
        add_number(&probes, (guint64)1 << bit, FALSE);
        if (bit % 8 == 7)
            add_number(&probes, 0 - ((guint64)1 << bit), TRUE);
    }
    return probes.values;
}
