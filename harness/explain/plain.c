#include "explain/plain.h"

#include "value/address.h"

#include <string.h>

enum { PLAIN_LENGTH = 2, MOST_ELEMENTS = 4096, MOST_COMPOUND_ELEMENTS = 17 };

gboolean cw_list_has_own_length(const CwShape *list)
{
    return list->extent == CW_ENDED || list->storage == CW_CONTAINED;
}

gsize cw_list_room(const CwShape *list)
{
    gboolean compound = list->kind == CW_SHAPE_ARRAY && cw_shape_item(list, 0)->children->len > 0;
    gsize most = compound || (list->kind == CW_SHAPE_ARRAY && cw_shape_item(list, 0)->controls)
                     ? MOST_COMPOUND_ELEMENTS
                     : MOST_ELEMENTS;

    if (list->storage != CW_INLINE)
        return most;
    return MIN(most, list->length - (list->extent == CW_ENDED ? 1 : 0));
}

gsize cw_count_room(const CwShape *count)
{
    const CwShape *root = count;
    gsize most = G_MAXSIZE;

    while (root->parent && root->depth > count->controls->anchor_depth)
        root = root->parent;

    g_autoptr(GPtrArray) nodes = cw_shape_nodes(root);
    for (guint i = 0; i < nodes->len; i++)
        if (((const CwShape *)nodes->pdata[i])->control == count)
            most = MIN(most, cw_list_room(nodes->pdata[i]));
    return most;
}

guint64 cw_count_unit(const CwShape *count)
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

const GArray *cw_member_tags(const CwShape *member)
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
        const GArray *tags = cw_member_tags(controlled->children->pdata[i]);

        if (tags && tags->len > 0)
            return cw_shape_integer(shape, cw_shape_first_peer(shape),
                                    g_array_index(tags, guint64, 0));
    }
    if (controlled && controlled->kind != CW_SHAPE_UNION && !shape->constants)
        return cw_shape_integer(
            shape, cw_shape_first_peer(shape),
            plain_length(controlled, shape->bits > 1 ? cw_count_room(shape) : 1) *
                cw_count_unit(shape));
    if (!shape->constants)
        return cw_value_new_integer(0);

    const GArray *known = cw_shape_values(shape);
    for (guint i = 0; i < known->len; i++)
        if (g_array_index(known, guint64, i) == 0)
            return cw_shape_integer(shape, cw_shape_first_peer(shape), 0);
    return cw_shape_integer(shape, cw_shape_first_peer(shape), g_array_index(known, guint64, 0));
}

CwValue *cw_plain_pattern(gsize length, guint first, guint step)
{
    g_autofree guint8 *bytes = g_malloc(length + 1);

    for (gsize i = 0; i < length; i++)
        bytes[i] = (guint8)(first + i * step + (step ? i / 251 : 0));
    return cw_value_new_bytes(bytes, length);
}

CwValue *cw_plain_letters(gsize length, const char *alphabet)
{
    g_autofree char *text = g_malloc(length + 1);

    for (gsize i = 0; i < length; i++)
        text[i] = alphabet[i % strlen(alphabet)];
    return cw_value_new_bytes(text, length);
}

CwValue *cw_plain_list(const CwShape *shape, gsize length, const CwValue *kept)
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
                          : cw_plain_value(item, CW_ANY_LENGTH, NULL);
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

CwValue *cw_plain_value(const CwShape *shape, gsize length, gpointer unused G_GNUC_UNUSED)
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
            return length > PLAIN_LENGTH ? cw_plain_letters(length, "abcdefghijk")
                                         : cw_plain_letters(length, "a");
        if (shape->flavour == CW_FLAVOUR_TEXT)
            return cw_plain_letters(MIN(1, cw_list_room(shape)), "a");
        return cw_list_has_own_length(shape)
                   ? cw_plain_pattern(PLAIN_LENGTH, 1, 0)
                   : cw_plain_pattern(shape->extent == CW_FIXED ? shape->length : 0, 0, 0);
    case CW_SHAPE_ARRAY:
        if (cw_list_has_own_length(shape))
            return cw_plain_list(shape, plain_length(shape, cw_list_room(shape)), NULL);
        return cw_plain_list(shape, shape->extent == CW_FIXED ? shape->length : 0, NULL);
    case CW_SHAPE_STRUCT:
    case CW_SHAPE_POINTER:
        return cw_plain_list(shape, shape->children->len, NULL);
    case CW_SHAPE_UNION:
        return cw_value_new(CW_VALUE_NULL);
    default:
        return cw_value_new(CW_VALUE_ABSENT);
    }
}

CwValue *cw_plain_message(const CwShape *shape)
{
    g_autoptr(CwValue) plain = cw_plain_value(shape, CW_ANY_LENGTH, NULL);

    return cw_settle_lists(shape, plain, cw_plain_value, NULL);
}
