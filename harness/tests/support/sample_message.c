#include "support/sample_message.h"

static CwShape *add(CwShape *parent, const char *name, CwShapeKind kind, CwFlavour flavour)
{
    CwShape *shape = cw_shape_new(kind, parent, 1);
    const char *prefix = parent ? parent->path : "";

    shape->flavour = flavour;
    shape->name = g_strdup(name);
    shape->path = g_strconcat(prefix, *prefix && name ? "." : "", name, NULL);
    shape->type_name = g_strdup("its type");
    shape->placements[0].present = TRUE;
    return shape;
}

static CwShape *add_number(CwShape *parent, const char *name, CwShapeKind kind, guint bits,
                           gboolean is_signed)
{
    CwShape *shape = add(parent, name, kind, CW_FLAVOUR_PLAIN);

    shape->bits = bits;
    shape->is_signed = shape->placements[0].is_signed = is_signed;
    shape->placements[0].size = bits / 8;
    return shape;
}

static CwShape *with_extent(CwShape *shape, enum cw_storage storage, enum cw_extent extent,
                            guint64 length)
{
    shape->storage = storage;
    shape->extent = extent;
    shape->length = length;
    return shape;
}

static void add_numbers(CwShape *root)
{
    static const guint64 states[] = { 1, 5 };

    add_number(root, "byte", CW_SHAPE_INTEGER, 8, FALSE);
    add_number(root, "small", CW_SHAPE_INTEGER, 16, TRUE);
    add_number(root, "large", CW_SHAPE_INTEGER, 64, FALSE);
    add_number(root, "offset", CW_SHAPE_INTEGER, 64, TRUE);
    add_number(root, "letter", CW_SHAPE_INTEGER, 8, FALSE)->flavour = CW_FLAVOUR_CHAR;
    add_number(root, "flag", CW_SHAPE_INTEGER, 8, FALSE)->flavour = CW_FLAVOUR_BOOL;
    add_number(root, "ratio", CW_SHAPE_REAL, 32, TRUE);
    add_number(root, "total", CW_SHAPE_REAL, 64, TRUE);

    CwShape *state = add_number(root, "state", CW_SHAPE_INTEGER, 32, FALSE);

    state->flavour = CW_FLAVOUR_ENUM;
    state->constants = g_strsplit("STATE_IDLE STATE_BUSY", " ", -1);
    state->placements[0].values =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *states), states, 2);
}

static void add_compounds(CwShape *root)
{
    CwShape *steps =
        with_extent(add(root, "steps", CW_SHAPE_ARRAY, CW_FLAVOUR_PLAIN), CW_LINKED, CW_ENDED, 0);
    CwShape *step = add(steps, NULL, CW_SHAPE_STRUCT, CW_FLAVOUR_PLAIN);
    CwShape *pair =
        with_extent(add(step, "pair", CW_SHAPE_ARRAY, CW_FLAVOUR_PLAIN), CW_INLINE, CW_FIXED, 2);
    CwShape *pointer = add(root, "limit", CW_SHAPE_POINTER, CW_FLAVOUR_PLAIN);
    CwShape *choice = add(root, NULL, CW_SHAPE_UNION, CW_FLAVOUR_PLAIN);

    add_number(pair, NULL, CW_SHAPE_INTEGER, 64, TRUE);
    with_extent(add(step, "label", CW_SHAPE_BYTES, CW_FLAVOUR_TEXT), CW_POINTED, CW_ENDED, 0);
    add_number(pointer, NULL, CW_SHAPE_INTEGER, 32, FALSE);
    add_number(choice, "ping", CW_SHAPE_INTEGER, 8, FALSE);
    add_number(choice, "pong", CW_SHAPE_INTEGER, 16, FALSE);
}

GPtrArray *cw_sample_messages(void)
{
    GPtrArray *messages = g_ptr_array_new_with_free_func((GDestroyNotify)cw_message_free);
    CwMessage *message = g_new0(CwMessage, 1);
    CwShape *root = add(NULL, NULL, CW_SHAPE_STRUCT, CW_FLAVOUR_PLAIN);

    add_numbers(root);
    with_extent(add(root, "host", CW_SHAPE_BYTES, CW_FLAVOUR_TEXT), CW_INLINE, CW_ENDED, 7);
    with_extent(add(root, "token", CW_SHAPE_BYTES, CW_FLAVOUR_PLAIN), CW_INLINE, CW_FIXED, 3);
    with_extent(add(root, "ip", CW_SHAPE_BYTES, CW_FLAVOUR_IP), CW_INLINE, CW_FIXED, 4);
    add(root, "peer", CW_SHAPE_ADDRESS, CW_FLAVOUR_PLAIN);
    add_compounds(root);
    message->name = g_strdup("sample");
    message->shape = root;
    g_ptr_array_add(messages, message);
    return messages;
}
