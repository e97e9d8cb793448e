#include "value/value.h"

#include <string.h>

/* Bytes and items follow their value in one allocation. */
static CwValue *allocate(CwValueKind kind, gsize extra)
{
    /* calloc() passes over the allocator's cache of small blocks, which doubles the cost. */
    CwValue *value = g_rc_box_alloc(sizeof *value + extra);

    memset(value, 0, sizeof *value + extra);
    value->kind = kind;
    return value;
}

CwValue *cw_value_new(CwValueKind kind)
{
    return allocate(kind, 0);
}

CwValue *cw_value_new_integer(guint64 bits)
{
    CwValue *value = allocate(CW_VALUE_INTEGER, 0);

    value->bits = bits;
    return value;
}

CwValue *cw_value_new_constant(guint place)
{
    CwValue *value = allocate(CW_VALUE_CONSTANT, 0);

    value->bits = place;
    return value;
}

CwValue *cw_value_new_real(double high, double low)
{
    CwValue *value = allocate(CW_VALUE_REAL, 0);

    value->high = high;
    value->low = low;
    return value;
}

CwValue *cw_value_new_bytes(const void *bytes, gsize length)
{
    CwValue *value = allocate(CW_VALUE_BYTES, length + 1);

    if (length > 0)
        memcpy(value + 1, bytes, length);
    value->bytes = (const guint8 *)(value + 1);
    value->length = length;
    return value;
}

CwValue *cw_value_new_list(gsize length)
{
    CwValue *value = allocate(CW_VALUE_LIST, length * sizeof(CwValue *));

    value->items = (CwValue **)(value + 1);
    value->length = length;
    return value;
}

CwValue *cw_value_ref(const CwValue *value)
{
    return g_rc_box_acquire((CwValue *)value);
}

static void release_items(gpointer data)
{
    const CwValue *value = data;

    for (gsize i = 0; value->kind == CW_VALUE_LIST && i < value->length; i++)
        cw_value_unref(value->items[i]);
}

void cw_value_unref(CwValue *value)
{
    if (value)
        g_rc_box_release_full(value, release_items);
}

GPtrArray *cw_value_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)cw_value_unref);
}

static guint64 bits_of(double real)
{
    guint64 bits = 0;

    memcpy(&bits, &real, sizeof bits);
    return bits;
}

gboolean cw_value_equal(const CwValue *left, const CwValue *right)
{
    if (left == right)
        return TRUE;
    if (left->kind != right->kind || left->length != right->length)
        return FALSE;

    switch (left->kind) {
    case CW_VALUE_REAL:
        return bits_of(left->high) == bits_of(right->high) &&
               bits_of(left->low) == bits_of(right->low);
    case CW_VALUE_BYTES:
        return memcmp(left->bytes, right->bytes, left->length) == 0;
    case CW_VALUE_LIST:
        for (gsize i = 0; i < left->length; i++)
            if (!cw_value_equal(left->items[i], right->items[i]))
                return FALSE;
        return TRUE;
    default:
        return left->bits == right->bits;
    }
}

const CwValue *cw_value_at(const CwValue *value, const CwPath *path)
{
    for (guint level = 0; level < path->depth; level++) {
        if (value->kind != CW_VALUE_LIST || path->steps[level] >= value->length)
            return NULL;
        value = value->items[path->steps[level]];
    }
    return value;
}

static CwValue *replace(const CwValue *value, const guint32 *steps, guint depth,
                        const CwValue *part)
{
    if (depth == 0)
        return cw_value_ref(part);

    CwValue *copy = cw_value_new_list(value->length);
    for (gsize i = 0; i < value->length; i++)
        copy->items[i] = i == steps[0] ? replace(value->items[i], steps + 1, depth - 1, part)
                                       : cw_value_ref(value->items[i]);
    return copy;
}

CwValue *cw_value_with(const CwValue *value, const CwPath *path, const CwValue *part)
{
    return replace(value, path->steps, path->depth, part);
}

void cw_value_set(CwValue **value, const CwPath *path, CwValue *part)
{
    g_autoptr(CwValue) old = *value;

    *value = cw_value_with(old, path, part);
    cw_value_unref(part);
}

gboolean cw_path_equal(const CwPath *left, const CwPath *right)
{
    return left->depth == right->depth && cw_path_has_prefix(left, right);
}

gboolean cw_path_has_prefix(const CwPath *path, const CwPath *prefix)
{
    return path->depth >= prefix->depth &&
           memcmp(path->steps, prefix->steps, prefix->depth * sizeof path->steps[0]) == 0;
}
