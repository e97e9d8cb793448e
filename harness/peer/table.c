#include "peer/table.h"

#include "peer/cursor.h"

static gboolean is_union_member(const CwShape *shape)
{
    return shape->parent && shape->parent->kind == CW_SHAPE_UNION;
}

GPtrArray *cw_table_nodes(const GPtrArray *messages)
{
    GPtrArray *nodes = g_ptr_array_new();

    for (guint i = 0; i < messages->len; i++) {
        g_autoptr(GPtrArray) shapes =
            cw_shape_nodes(((const CwMessage *)messages->pdata[i])->shape);

        for (guint j = 0; j < shapes->len; j++) {
            if (is_union_member(shapes->pdata[j]))
                g_ptr_array_add(nodes, shapes->pdata[j]);
            g_ptr_array_add(nodes, shapes->pdata[j]);
        }
    }
    return nodes;
}

static guint32 number_of(GHashTable *numbers, const CwShape *shape)
{
    gpointer number = NULL;

    return g_hash_table_lookup_extended(numbers, shape, NULL, &number) ? GPOINTER_TO_UINT(number)
                                                                       : CW_NO_NODE;
}

static guint32 flags_of(const CwShape *shape, const CwPlacement *placement)
{
    const struct {
        gboolean set;
        enum cw_node_flag flag;
    } flags[] = {
        { placement->is_signed, CW_NODE_SIGNED },
        { shape->order == CW_ORDER_BIG, CW_NODE_BIG },
        { shape->order == CW_ORDER_LITTLE, CW_NODE_LITTLE },
        { shape->by_place, CW_NODE_PLACES },
        { shape->bits > 64, CW_NODE_WIDE },
        { !placement->present, CW_NODE_MISSING },
        { shape->nullable && placement->values, CW_NODE_NULLABLE },
        { shape->in_bytes, CW_NODE_IN_BYTES },
        { shape->presumed || !shape->parent, CW_NODE_PRESUMED },
    };
    guint32 all = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        all |= flags[i].set ? flags[i].flag : 0;
    return all;
}

static void append_node(GByteArray *table, guint32 *fields, const GArray *values)
{
    fields[CW_F_VALUES] = values ? values->len : 0;
    for (gsize i = 0; i < CW_F_COUNT; i++)
        cw_append_u32(table, fields[i]);
    for (guint i = 0; i < fields[CW_F_VALUES]; i++)
        cw_append_word(table, g_array_index(values, guint64, i));
}

static void append_tags(GByteArray *table, const CwShape *member, guint peer)
{
    guint32 fields[CW_F_COUNT] = { [CW_F_FLAGS] = member->always ? CW_NODE_ALWAYS : 0 };

    append_node(table, fields, member->placements[peer].tags);
}

static const CwShape *child_at(const CwShape *shape, guint place)
{
    return shape && place < shape->children->len ? shape->children->pdata[place] : NULL;
}

static void append_shape(GByteArray *table, GHashTable *numbers, const CwShape *shape, guint peer)
{
    static const enum cw_node_kind kinds[] = {
        [CW_SHAPE_OPAQUE] = CW_NODE_OPAQUE,   [CW_SHAPE_INTEGER] = CW_NODE_INTEGER,
        [CW_SHAPE_REAL] = CW_NODE_REAL,       [CW_SHAPE_BYTES] = CW_NODE_BYTES,
        [CW_SHAPE_BITMAP] = CW_NODE_BITMAP,   [CW_SHAPE_ADDRESS] = CW_NODE_ADDRESS,
        [CW_SHAPE_STRUCT] = CW_NODE_STRUCT,   [CW_SHAPE_UNION] = CW_NODE_UNION,
        [CW_SHAPE_POINTER] = CW_NODE_POINTER, [CW_SHAPE_ARRAY] = CW_NODE_ARRAY,
    };
    const CwPlacement *placement = &shape->placements[peer];
    const CwShape *flexible = cw_shape_flexible(shape);
    const CwShape *anchor = shape;

    while (anchor->depth > shape->anchor_depth)
        anchor = anchor->parent;

    guint32 fields[CW_F_COUNT] = {
        [CW_F_KIND] = kinds[shape->kind],
        [CW_F_FLAGS] = flags_of(shape, placement),
        [CW_F_PARENT] = number_of(numbers, shape->parent),
        [CW_F_CHILD] = number_of(numbers, child_at(shape, 0)),
        [CW_F_SIBLING] = number_of(numbers, child_at(shape->parent, shape->place + 1)),
        [CW_F_OFFSET] = (guint32)placement->offset,
        [CW_F_SIZE] = (guint32)placement->size,
        [CW_F_BIT_OFFSET] = placement->bit_offset,
        [CW_F_BIT_SIZE] = placement->bit_size,
        [CW_F_STORAGE] =
            shape->kind == CW_SHAPE_ADDRESS ? (guint32)shape->form : (guint32)shape->storage,
        [CW_F_EXTENT] = shape->extent,
        [CW_F_LENGTH] = (guint32)(shape->extent == CW_FIXED ? shape->length : placement->length),
        [CW_F_STRIDE] = (guint32)(flexible ? flexible : shape)->placements[peer].stride,
        [CW_F_LINK] = (guint32)placement->link,
        [CW_F_CONTROL] = number_of(numbers, shape->control),
        [CW_F_ANCHOR] = number_of(numbers, anchor),
    };
    append_node(table, fields, shape->by_place || shape->nullable ? placement->values : NULL);
}

GByteArray *cw_table_new(const GPtrArray *messages, const GPtrArray *nodes, guint peer,
                         guint timeout_ms)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    GByteArray *table = g_byte_array_new();

    for (guint i = 0; i < nodes->len; i++)
        g_hash_table_insert(numbers, nodes->pdata[i], GUINT_TO_POINTER(i));
    cw_append_u32(table, timeout_ms);
    cw_append_u32(table, nodes->len);
    for (guint i = 0; i < nodes->len; i++) {
        if (number_of(numbers, nodes->pdata[i]) == i)
            append_shape(table, numbers, nodes->pdata[i], peer);
        else
            append_tags(table, nodes->pdata[i], peer);
    }
    cw_append_u32(table, messages->len);
    for (guint i = 0; i < messages->len; i++) {
        const CwMessage *message = messages->pdata[i];
        guint declaration = message->declarations[peer];

        cw_append_u32(table,
                      declaration == G_MAXUINT ? CW_NO_NODE : number_of(numbers, message->shape));
        cw_append_u32(table, declaration);
    }
    return table;
}
