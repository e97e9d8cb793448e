#include "type/shape.h"

CwShape *cw_shape_new(CwShapeKind kind, CwShape *parent, guint peer_count)
{
    CwShape *shape = g_new0(CwShape, 1);

    shape->kind = kind;
    shape->parent = parent;
    shape->children = g_ptr_array_new_with_free_func((GDestroyNotify)cw_shape_free);
    shape->peer_count = peer_count;
    shape->placements = g_new0(CwPlacement, peer_count);
    if (parent) {
        shape->depth = parent->depth + 1;
        shape->place = parent->children->len;
        g_ptr_array_add(parent->children, shape);
    }
    return shape;
}

void cw_shape_free(CwShape *shape)
{
    if (!shape)
        return;
    for (guint peer = 0; peer < shape->peer_count; peer++) {
        g_clear_pointer(&shape->placements[peer].values, g_array_unref);
        g_clear_pointer(&shape->placements[peer].tags, g_array_unref);
    }
    g_free(shape->placements);
    g_ptr_array_unref(shape->children);
    g_clear_pointer(&shape->choices, g_ptr_array_unref);
    g_strfreev(shape->constants);
    g_free(shape->name);
    g_free(shape->path);
    g_free(shape->type_name);
    g_free(shape->owner);
    g_free(shape->member);
    g_free(shape->file);
    g_free(shape->control_path);
    g_free(shape->reason);
    g_free(shape->hint);
    g_free(shape);
}

CwShape *cw_shape_item(const CwShape *shape, gsize place)
{
    gboolean has_members = shape->kind == CW_SHAPE_STRUCT || shape->kind == CW_SHAPE_UNION;

    return shape->children->pdata[has_members ? place : 0];
}

CwShape *cw_shape_at(const CwShape *shape, const CwPath *path)
{
    for (guint level = 0; level < path->depth; level++)
        shape = cw_shape_item(shape, path->steps[level]);
    return (CwShape *)shape;
}

CwShape *cw_shape_member(const CwShape *shape, const char *name)
{
    for (guint i = 0; i < shape->children->len; i++) {
        CwShape *child = shape->children->pdata[i];

        if (g_strcmp0(child->name, name) == 0)
            return child;
    }
    return NULL;
}

static void add_nodes(GPtrArray *nodes, CwShape *shape)
{
    g_ptr_array_add(nodes, shape);
    for (guint i = 0; shape->kind != CW_SHAPE_OPAQUE && i < shape->children->len; i++)
        add_nodes(nodes, shape->children->pdata[i]);
}

GPtrArray *cw_shape_nodes(const CwShape *shape)
{
    GPtrArray *nodes = g_ptr_array_new();

    add_nodes(nodes, (CwShape *)shape);
    return nodes;
}

CwShape *cw_shape_flexible(const CwShape *shape)
{
    for (guint i = shape->children->len; shape->kind == CW_SHAPE_STRUCT && i-- > 0;) {
        CwShape *member = shape->children->pdata[i];

        if (member->kind != CW_SHAPE_OPAQUE && member->storage == CW_FLEXIBLE)
            return member;
        if (i + 1 == shape->children->len && member->kind == CW_SHAPE_STRUCT)
            return cw_shape_flexible(member);
    }
    return NULL;
}

gboolean cw_shape_within(const CwShape *shape, const CwShape *ancestor)
{
    while (shape && shape != ancestor)
        shape = shape->parent;
    return shape != NULL;
}

gboolean cw_shape_can_be_null(const CwShape *shape)
{
    if (shape->kind == CW_SHAPE_POINTER)
        return TRUE;
    return shape->storage == CW_CONTAINED ||
           (shape->storage == CW_POINTED && (shape->extent != CW_COUNTED || shape->nullable));
}

guint cw_shape_bits_on(const CwShape *shape, guint peer)
{
    const CwPlacement *placement = &shape->placements[peer];

    return placement->bit_size ? placement->bit_size : (guint)placement->size * 8;
}

guint cw_shape_first_peer(const CwShape *shape)
{
    guint peer = 0;

    while (peer + 1 < shape->peer_count && !shape->placements[peer].present)
        peer++;
    return peer;
}

static const GArray *constants_on(const CwShape *shape, guint peer)
{
    return shape->placements[shape->placements[peer].present ? peer : cw_shape_first_peer(shape)]
        .values;
}

guint64 cw_shape_number(const CwShape *shape, guint peer, const CwValue *value)
{
    if (value->kind == CW_VALUE_CONSTANT)
        return g_array_index(constants_on(shape, peer), guint64, value->bits);
    return value->kind == CW_VALUE_INTEGER ? value->bits : 0;
}

CwValue *cw_shape_integer(const CwShape *shape, guint peer, guint64 number)
{
    const GArray *constants = shape->by_place ? constants_on(shape, peer) : NULL;

    for (guint place = 0; constants && place < constants->len; place++)
        if (g_array_index(constants, guint64, place) == number)
            return cw_value_new_constant(place);
    return cw_value_new_integer(number);
}

guint64 cw_shape_held(const CwShape *shape, guint peer, guint64 number)
{
    guint bits = cw_shape_bits_on(shape, peer);

    if (bits == 0 || bits >= 64)
        return number;
    number &= ~(G_MAXUINT64 << bits);
    return shape->placements[peer].is_signed && number >> (bits - 1) ? number | G_MAXUINT64 << bits
                                                                     : number;
}

void cw_shape_make_opaque(CwShape *shape, char *reason, char *hint)
{
    shape->kind = CW_SHAPE_OPAQUE;
    shape->control = NULL;
    for (CwShape *above = shape; above; above = above->parent)
        above->has_unfollowed = TRUE;
    g_free(shape->reason);
    g_free(shape->hint);
    shape->reason = reason;
    shape->hint = hint;
}

guint cw_shape_narrowest(const CwShape *shape)
{
    guint bits = shape->bits;

    for (guint peer = 0; peer < shape->peer_count; peer++)
        if (shape->placements[peer].present)
            bits = MIN(bits, cw_shape_bits_on(shape, peer));
    return bits;
}

const GArray *cw_shape_values(const CwShape *shape)
{
    return shape->placements[cw_shape_first_peer(shape)].values;
}
