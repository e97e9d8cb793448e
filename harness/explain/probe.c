#include "explain/probe.h"

#include "value/address.h"

#include <math.h>
#include <string.h>

enum { FEW = 5 };

#define RISING G_GUINT64_CONSTANT(0x0102030405060708)

/* Through each remainder of 8, and past the limits of a word of bits and a one-byte count. */
static const gsize lengths[] = { 3, 1, 0, 2, 4, 5, 6, 7, 8, 9, 17, 33, 65, 130, 260 };

gboolean cw_probe_is_structural(const CwShape *shape)
{
    return shape->controls || shape->kind == CW_SHAPE_POINTER || shape->kind == CW_SHAPE_ARRAY;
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
        add(probes, cw_shape_integer(shape, cw_shape_first_peer(shape), bits));
}

static void add_numbers(Probes *probes)
{

    const guint64 high = G_GUINT64_CONSTANT(0xf1e2d3c4b5a69788);
    const CwShape *shape = probes->shape;
    guint narrow = cw_shape_narrowest(shape);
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
    gsize room = cw_count_room(shape);

    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
        if (lengths[i] <= room)
            add_number(probes, lengths[i] * cw_count_unit(shape), FALSE);
    if (room < lengths[G_N_ELEMENTS(lengths) - 1])
        add_number(probes, room * cw_count_unit(shape), FALSE);
    if (controlled->nullable)
        add(probes, cw_shape_integer(shape, cw_shape_first_peer(shape),
                                     g_array_index(cw_shape_values(controlled), guint64, 0)));
}

static void add_integers(Probes *probes)
{
    const CwShape *shape = probes->shape;
    const CwShape *controlled = shape->controls;

    for (guint i = 0;
         controlled && controlled->kind == CW_SHAPE_UNION && i < controlled->children->len; i++) {
        const GArray *tags = cw_member_tags(controlled->children->pdata[i]);

        for (guint j = 0; tags && j < tags->len; j++)
            add(probes, cw_shape_integer(shape, cw_shape_first_peer(shape),
                                         g_array_index(tags, guint64, j)));
    }
    if (shape->constants) {
        for (guint i = 0; i < cw_shape_values(shape)->len; i++)
            add(probes, shape->by_place ? cw_value_new_constant(i)
                                        : cw_value_new_integer(
                                              g_array_index(cw_shape_values(shape), guint64, i)));
    } else if (controlled) {
        if (controlled->kind != CW_SHAPE_UNION)
            add_counts(probes);
    } else if (shape->flavour == CW_FLAVOUR_BOOL || shape->stray_count) {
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
    gsize room = cw_list_room(probes->shape);
    gsize length =
        probes->current->kind == CW_VALUE_BYTES ? strlen((const char *)probes->current->bytes) : 0;

    add(probes, cw_plain_letters(length, "ZYXWVUTSRQP"));
    add(probes, cw_plain_letters(MIN(length + 1, room), "bcdefghijkl"));
    add(probes, cw_plain_letters(length, "mnopqrstuvw"));
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
        add(probes, cw_plain_letters(MIN(lengths[i], room), "abcdefghijk"));
    if (probes->shape->storage == CW_INLINE)
        add(probes, cw_plain_letters(room, "abcdefghijk"));
    if (room >= 2)
        add(probes, cw_plain_letters(room >= strlen(accented) ? strlen(accented) : 2, accented));
    /* As a signed char, this is EOF. */
    add(probes, cw_plain_letters(MIN(3, room), "a\377"));
}

static void add_bytes(Probes *probes)
{
    gsize length = probes->current->length;

    add(probes, cw_plain_pattern(length, 1, 1));
    add(probes, cw_plain_pattern(length, 0xf1, 0xf1));
    if (probes->shape->extent != CW_ENDED)
        add(probes, cw_plain_pattern(length, 0, 0));
    add(probes, cw_plain_pattern(length, 0xff, 0));
    for (gsize i = 0; cw_list_has_own_length(probes->shape) && i < G_N_ELEMENTS(lengths); i++)
        add(probes, cw_plain_letters(lengths[i], "abcdefghijk"));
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
        add(probes, cw_plain_value(shape, CW_ANY_LENGTH, NULL));

    for (gsize i = 0; shape->kind == CW_SHAPE_ARRAY && cw_list_has_own_length(shape) &&
                      i < G_N_ELEMENTS(lengths);
         i++)
        if (lengths[i] <= cw_list_room(shape))
            add(probes, cw_plain_list(shape, lengths[i], probes->current));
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

GPtrArray *cw_probe_powers(const CwShape *shape, const CwValue *current)
{
    Probes probes = { shape, current, cw_value_array_new() };

    for (guint bit = 3;
         shape->kind == CW_SHAPE_INTEGER && !shape->constants && !shape->controls &&
         shape->flavour != CW_FLAVOUR_BOOL && !shape->stray_count && bit < shape->bits;
         bit++) {
        add_number(&probes, (guint64)1 << bit, FALSE);
        if (bit % 8 == 7)
            add_number(&probes, 0 - ((guint64)1 << bit), TRUE);
    }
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
    if (shape->constants || shape->controls || shape->flavour == CW_FLAVOUR_BOOL ||
        shape->stray_count)
        return cw_value_ref(value);
    if (value->kind == CW_VALUE_INTEGER && value->bits >= least && cw_shape_narrowest(shape) >= 8 &&
        value->bits == RISING >> (64 - cw_shape_narrowest(shape) / 8 * 8)) {
        guint64 bits = 0;

        for (guint i = 0; i < cw_shape_narrowest(shape) / 8; i++)
            bits = bits << 8 | next_byte(counter);
        return cw_value_new_integer(bits);
    }
    if (value->kind == CW_VALUE_REAL && value->high > 1 && value->high < 2)
        return cw_value_new_real((float)(value->high + next_byte(counter) / 128.0), 0);
    if (value->kind != CW_VALUE_BYTES || shape->kind != CW_SHAPE_BYTES || value->length == 0)
        return cw_value_ref(value);
    if (shape->flavour == CW_FLAVOUR_TEXT)
        return value->bytes[0] == 'Z'
                   ? cw_plain_letters(value->length, &G_CSET_A_2_Z[next_byte(counter) % 26])
                   : cw_value_ref(value);

    guint first = next_byte(counter);
    *counter += (guint)MIN(value->length, sizeof(guint64));
    return value->bytes[0] == 1 ? cw_plain_pattern(value->length, first, 1) : cw_value_ref(value);
}

CwValue *cw_probe_distinguish(const CwShape *shape, const CwValue *value, guint64 least)
{
    guint counter = 0;

    return distinguish(shape, value, least, &counter);
}
