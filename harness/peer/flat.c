#include "peer/flat.h"

#include "peer/cursor.h"
#include "type/settle.h"

#define EVERY_PEER G_MAXUINT

static const CwValue absent = { .kind = CW_VALUE_ABSENT };

static const CwValue *item_of(const CwValue *value, gsize place)
{
    return value->kind == CW_VALUE_LIST && place < value->length ? value->items[place] : &absent;
}

static void append_double(GByteArray *flat, double real)
{
    guint64 bits = 0;

    memcpy(&bits, &real, sizeof bits);
    cw_append_word(flat, bits);
}

static void pack(GByteArray *flat, const CwShape *shape, const CwValue *value);

/* A pointer's target, or the message, after the count of elements in its flexible array. */
static void pack_object(GByteArray *flat, const CwShape *shape, const CwValue *value)
{
    const CwShape *flexible = cw_shape_flexible(shape);
    const CwValue *elements = flexible ? value : &absent;

    for (guint depth = shape->depth + 1; flexible && depth <= flexible->depth; depth++) {
        const CwShape *step = flexible;

        while (step->depth > depth)
            step = step->parent;
        elements = item_of(elements, step->place);
    }
    cw_append_word(flat, 1 + elements->length);
    pack(flat, shape, value);
}

static void pack_list(GByteArray *flat, const CwShape *shape, const CwValue *value)
{
    gboolean filled = value->kind == CW_VALUE_LIST || value->kind == CW_VALUE_BYTES;
    gboolean has_room = shape->storage == CW_INLINE || shape->storage == CW_FLEXIBLE;
    /* An encoder reads all of a fixed length, however short the value is. */
    gsize least = shape->extent == CW_FIXED ? shape->length : 0;
    gsize length = MAX(value->length, least);

    cw_append_word(flat, filled || has_room ? length : CW_FLAT_NULL);
    if (!filled && !has_room)
        return;
    if (shape->kind == CW_SHAPE_ARRAY) {
        for (gsize i = 0; i < length; i++)
            pack(flat, cw_shape_item(shape, i), item_of(value, i));
        return;
    }
    if (filled)
        g_byte_array_append(flat, value->bytes, (guint)value->length);
    for (gsize i = value->length; i < length; i++)
        g_byte_array_append(flat, (const guint8 *)"", 1);
}

static void pack(GByteArray *flat, const CwShape *shape, const CwValue *value)
{
    const CwShape *member = NULL;

    switch (shape->kind) {
    case CW_SHAPE_OPAQUE:
        break;
    case CW_SHAPE_INTEGER:
        if (shape->by_place)
            cw_append_word(flat, value->kind == CW_VALUE_CONSTANT ? value->bits + 1 : 0);
        if (value->kind != CW_VALUE_CONSTANT)
            cw_append_word(flat, value->bits);
        break;
    case CW_SHAPE_REAL:
        append_double(flat, value->high);
        if (shape->bits > 64)
            append_double(flat, value->low);
        break;
    case CW_SHAPE_STRUCT:
        for (guint i = 0; i < shape->children->len; i++)
            pack(flat, cw_shape_item(shape, i), item_of(value, i));
        break;
    case CW_SHAPE_UNION:
        member = cw_settle_live_member(shape, value);
        cw_append_word(flat, member ? member->place + 1 : 0);
        if (member)
            pack(flat, member, value->items[member->place]);
        break;
    case CW_SHAPE_POINTER:
        if (value->kind == CW_VALUE_LIST)
            pack_object(flat, cw_shape_item(shape, 0), value->items[0]);
        else
            cw_append_word(flat, 0);
        break;
    default:
        pack_list(flat, shape, value);
    }
}

GBytes *cw_flat_pack(const CwShape *shape, const CwValue *value)
{
    GByteArray *flat = g_byte_array_new();

    pack_object(flat, shape, value);
    return g_byte_array_free_to_bytes(flat);
}

static CwValue *unpack(CwCursor *cursor, const CwShape *shape, guint peer);

static CwValue *unpack_integer(CwCursor *cursor, const CwShape *shape)
{
    guint64 place = shape->by_place ? cw_cursor_word(cursor) : 0;

    if (place == 0)
        return cw_value_new_integer(cw_cursor_word(cursor));
    return place <= g_strv_length(shape->constants) ? cw_value_new_constant((guint)place - 1)
                                                    : cw_value_new(CW_VALUE_UNREADABLE);
}

static CwValue *unpack_items(CwCursor *cursor, const CwShape *shape, guint peer, gsize length)
{
    CwValue *list = cw_value_new_list(length);

    for (gsize i = 0; i < length; i++)
        list->items[i] = unpack(cursor, cw_shape_item(shape, i), peer);
    return list;
}

static CwValue *unpack_union(CwCursor *cursor, const CwShape *shape, guint peer)
{
    guint64 mark = cw_cursor_word(cursor);
    CwValue *list = cw_value_new_list(shape->children->len);

    for (gsize i = 0; i < list->length; i++)
        list->items[i] = i + 1 == mark ? unpack(cursor, cw_shape_item(shape, i), peer)
                                       : cw_value_new(CW_VALUE_ABSENT);
    return list;
}

static CwValue *unpack_list(CwCursor *cursor, const CwShape *shape, guint peer)
{
    /* Elements with no members take no bytes, so their count cannot be held to what is left. */
    enum { MOST_EMPTY_ELEMENTS = 1 << 16 };
    gboolean may_be_empty =
        shape->kind == CW_SHAPE_ARRAY && cw_shape_item(shape, 0)->kind == CW_SHAPE_STRUCT;
    guint64 length = cw_cursor_word(cursor);

    if (length == (shape->kind == CW_SHAPE_POINTER ? 0 : CW_FLAT_NULL))
        return cw_value_new(CW_VALUE_NULL);
    if (shape->kind == CW_SHAPE_POINTER
            ? length == CW_FLAT_UNREADABLE
            : length > MAX(cursor->left, may_be_empty ? MOST_EMPTY_ELEMENTS : 0))
        return cw_value_new(CW_VALUE_UNREADABLE);
    if (shape->kind == CW_SHAPE_POINTER || shape->kind == CW_SHAPE_ARRAY)
        return unpack_items(cursor, shape, peer, shape->kind == CW_SHAPE_POINTER ? 1 : length);

    const guint8 *bytes = cw_cursor_take(cursor, length);
    return bytes ? cw_value_new_bytes(bytes, length) : cw_value_new(CW_VALUE_UNREADABLE);
}

static CwValue *unpack(CwCursor *cursor, const CwShape *shape, guint peer)
{
    if (shape->kind == CW_SHAPE_OPAQUE || (peer != EVERY_PEER && !shape->placements[peer].present))
        return cw_value_new(CW_VALUE_ABSENT);
    if (shape->kind == CW_SHAPE_STRUCT)
        return unpack_items(cursor, shape, peer, shape->children->len);
    if (cursor->overrun || cursor->left < sizeof(guint64))
        return cw_value_new(CW_VALUE_UNREADABLE);
    if (shape->kind == CW_SHAPE_INTEGER)
        return unpack_integer(cursor, shape);
    if (shape->kind == CW_SHAPE_UNION)
        return unpack_union(cursor, shape, peer);
    if (shape->kind != CW_SHAPE_REAL)
        return unpack_list(cursor, shape, peer);

    double high = cw_cursor_double(cursor);
    return cw_value_new_real(high, shape->bits > 64 ? cw_cursor_double(cursor) : 0);
}

CwValue *cw_flat_unpack(const CwShape *shape, guint peer, const guint8 *flat, gsize length)
{
    CwCursor cursor = cw_cursor(flat, length);

    cw_cursor_word(&cursor);
    return unpack(&cursor, shape, peer);
}

CwValue *cw_flat_complete(const CwShape *shape, const CwValue *value)
{
    g_autoptr(GBytes) flat = cw_flat_pack(shape, value);

    return cw_flat_unpack(shape, EVERY_PEER, g_bytes_get_data(flat, NULL), g_bytes_get_size(flat));
}
