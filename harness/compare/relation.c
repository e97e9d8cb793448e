#include "compare/relation.h"

#include <string.h>

static guint64 low_bits(guint64 number, guint bits)
{
    return bits < 64 ? number & ~(G_MAXUINT64 << bits) : number;
}

static guint64 sign_extended(guint64 number, guint bits)
{
    return number >> (bits - 1) & 1 ? number | G_MAXUINT64 << bits : low_bits(number, bits);
}

static gboolean same_bytes(const guint8 *left, const guint8 *right, gsize length)
{
    gssize surplus[256] = { 0 };

    for (gsize i = 0; i < length; i++) {
        surplus[left[i]]++;
        surplus[right[i]]--;
    }
    for (gsize byte = 0; byte < G_N_ELEMENTS(surplus); byte++)
        if (surplus[byte] != 0)
            return FALSE;
    return TRUE;
}

static gboolean is_filler(guint8 byte)
{
    return byte == 0 || byte == 0xff;
}

/* Whether each telling byte of `part` is in `whole`, and one of them is somewhere else. */
static gboolean moved_from(const guint8 *whole, const guint8 *part, gsize length)
{
    gboolean moved = FALSE;

    for (gsize i = 0; i < length; i++) {
        if (is_filler(part[i]) || part[i] == whole[i])
            continue;
        if (!memchr(whole, part[i], length))
            return FALSE;
        moved = TRUE;
    }
    return moved;
}

static guint8 mirrored(guint8 byte)
{
    guint8 mirror = 0;

    for (guint bit = 0; bit < 8; bit++)
        mirror = (guint8)(mirror << 1 | (byte >> bit & 1));
    return mirror;
}

static gboolean are_mirrored(const guint8 *left, const guint8 *right, gsize length)
{
    g_autofree guint8 *mirror = g_malloc(length + 1);

    for (gsize i = 0; i < length; i++)
        mirror[i] = mirrored(right[i]);
    return same_bytes(left, mirror, length);
}

static CwRelation relate_places(const guint8 *left, const guint8 *right, gsize length)
{
    guint relations = are_mirrored(left, right, length) ? CW_RELATION_MIRRORED : 0;

    if (same_bytes(left, right, length))
        relations |= CW_RELATION_SWAPPED | CW_RELATION_MOVED;
    else if (length <= 16 && (moved_from(left, right, length) || moved_from(right, left, length)))
        relations |= CW_RELATION_MOVED;
    return (CwRelation)relations;
}

/* What `whole`, of `width` bits, could have become on its way through a narrower type. */
static CwRelation relate_widths(guint64 whole, guint64 part, guint width)
{
    guint relations = 0;

    for (guint bits = 8; bits < width; bits *= 2) {
        guint64 low = low_bits(whole, bits);
        guint64 extended = low_bits(sign_extended(whole, bits), width);
        gboolean fits = whole == low || whole == extended;
        guint64 limit = low_bits(G_MAXUINT64, bits);

        if (fits && (part == low || part == extended))
            relations |= CW_RELATION_EXTENDED;
        else if (!fits &&
                 (part == low || part == extended || part == limit || part == limit >> 1 ||
                  part == low_bits(~(limit >> 1), width) || part == low_bits(G_MAXUINT64, width)))
            relations |= CW_RELATION_CUT;
        /* Cutting a negative number leaves what extending it with zeros would. */
        if (fits && whole != low && part == low)
            relations |= CW_RELATION_CUT;
        if (whole == low && whole > limit >> 1 && (part == limit >> 1 || part == extended))
            relations |= CW_RELATION_CUT;
    }
    /* A byte that was sign-extended before it was ORed in sets all the bits above it. */
    for (guint bits = 8; bits < width; bits += 8)
        if (whole >> (bits - 1) & 1 && part == low_bits(whole | G_MAXUINT64 << bits, width))
            relations |= CW_RELATION_SMEARED;
    return (CwRelation)relations;
}

static CwRelation relate_numbers(guint64 left, guint64 right, guint width)
{
    left = low_bits(left, width);
    right = low_bits(right, width);
    return relate_widths(left, right, width) | relate_widths(right, left, width);
}

static guint64 number_in(const guint8 *bytes, gsize length, gboolean big)
{
    guint64 number = 0;

    for (gsize i = 0; i < length; i++)
        number = number << 8 | bytes[big ? i : length - 1 - i];
    return number;
}

CwRelation cw_relate_bytes(const guint8 *left, const guint8 *right, gsize length)
{
    guint relations = relate_places(left, right, length);

    for (gboolean big = FALSE; length <= sizeof(guint64) && big <= TRUE; big++)
        relations |= relate_numbers(number_in(left, length, big), number_in(right, length, big),
                                    (guint)length * 8);
    return (CwRelation)relations;
}

static CwRelation relate_bits(guint64 left, guint64 right, guint width)
{
    const guint64 first = GUINT64_TO_LE(left);
    const guint64 second = GUINT64_TO_LE(right);

    return relate_places((const guint8 *)&first, (const guint8 *)&second, (width + 7) / 8);
}

static guint64 real_bits(double real, guint width)
{
    guint64 bits = 0;
    guint32 single_bits = 0;
    float single = (float)real;

    memcpy(&bits, &real, sizeof bits);
    memcpy(&single_bits, &single, sizeof single_bits);
    return width == 32 ? single_bits : bits;
}

CwRelation cw_relate_values(const CwShape *shape, const CwValue *left, const CwValue *right)
{
    if (shape->kind == CW_SHAPE_INTEGER) {
        guint peer = cw_shape_first_peer(shape);
        guint64 first = cw_shape_number(shape, peer, left);
        guint64 second = cw_shape_number(shape, peer, right);

        /* Two constants are the same number on some machine, not a changed one. */
        if (left->kind == CW_VALUE_CONSTANT && right->kind == CW_VALUE_CONSTANT)
            return relate_bits(first, second, shape->bits) & CW_RELATION_SWAPPED;
        return relate_numbers(first, second, shape->bits) | relate_bits(first, second, shape->bits);
    }
    if (left->kind == CW_VALUE_REAL && right->kind == CW_VALUE_REAL) {
        guint width = MIN(shape->bits, 64);

        return relate_bits(real_bits(left->high, width), real_bits(right->high, width), width) &
               CW_RELATION_SWAPPED;
    }
    if (left->kind == CW_VALUE_UNREADABLE || right->kind == CW_VALUE_UNREADABLE)
        return CW_RELATION_NONE;
    if (left->length != right->length) {
        gsize common = MIN(left->length, right->length);
        gboolean cut = shape->kind == CW_SHAPE_BYTES &&
                       (common == 0 || memcmp(left->bytes, right->bytes, common) == 0);

        return cut || shape->kind == CW_SHAPE_ARRAY ? CW_RELATION_SHORTER : CW_RELATION_NONE;
    }
    if (left->kind == CW_VALUE_BYTES && right->kind == CW_VALUE_BYTES)
        return relate_places(left->bytes, right->bytes, left->length);
    return CW_RELATION_NONE;
}

CwKind cw_relation_kind(CwRelation relations)
{
    static const struct {
        CwRelation relation;
        CwKind kind;
    } ranking[] = {
        { CW_RELATION_SWAPPED, CW_KIND_BYTE_ORDER }, { CW_RELATION_EXTENDED, CW_KIND_SIGNEDNESS },
        { CW_RELATION_CUT, CW_KIND_RANGE },          { CW_RELATION_SMEARED, CW_KIND_SIGNEDNESS },
        { CW_RELATION_MOVED, CW_KIND_BYTE_ORDER },   { CW_RELATION_MIRRORED, CW_KIND_BIT_ORDER },
        { CW_RELATION_SHORTER, CW_KIND_DROPPED },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(ranking); i++)
        if (relations & ranking[i].relation)
            return ranking[i].kind;
    return CW_KIND_VALUE;
}
