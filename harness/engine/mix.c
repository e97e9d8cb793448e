#include "engine/mix.h"

#include "explain/probe.h"

/* Lengths multiply, so only the outermost lists may be long. */
enum { MOST_OUTER = 70, MOST_INNER = 5, NULL_ODDS = 6 };

struct CwPools {
    const CwShape *shape;
    GPtrArray *pools; /* by index: an array of CwValue, or NULL */
};

static void free_pool(gpointer pool)
{
    if (pool)
        g_ptr_array_unref(pool);
}

CwPools *cw_pools_new(const CwMessage *message)
{
    CwPools *pools = g_new(CwPools, 1);

    *pools = (CwPools){ message->shape, g_ptr_array_new_with_free_func(free_pool) };
    g_ptr_array_set_size(pools->pools, (gint)message->node_count);
    return pools;
}

void cw_pools_free(CwPools *pools)
{
    if (!pools)
        return;
    g_ptr_array_unref(pools->pools);
    g_free(pools);
}

static gboolean is_too_long(const CwShape *field, const CwValue *value)
{
    const CwShape *list = field->controls ? field->controls : field;
    guint64 length = field->controls ? value->bits : value->length;
    gboolean nested = FALSE;

    for (const CwShape *above = list->parent; above; above = above->parent)
        nested |= above->kind == CW_SHAPE_ARRAY;
    if (list->kind != CW_SHAPE_ARRAY || (list->nullable && length > G_MAXUINT16))
        return FALSE;
    return length > (nested || cw_shape_item(list, 0)->children->len > 0 ? MOST_INNER : MOST_OUTER);
}

void cw_pools_add(CwPools *pools, const CwShape *field, const CwValue *value)
{
    GPtrArray **pool = (GPtrArray **)&pools->pools->pdata[field->index];

    if ((field->controls && field->controls->kind == CW_SHAPE_UNION) || is_too_long(field, value))
        return;
    if (!*pool)
        *pool = cw_value_array_new();
    g_ptr_array_add(*pool, cw_value_ref(value));
}

typedef struct {
    const CwPools *pools;
    GRand *random;
    guint round;
    gboolean structure; /* this pass changes lengths and pointers, and the next one all else */
} Mixer;

static const CwValue *pick(const Mixer *mixer, const CwShape *shape, const CwValue *current)
{
    const GPtrArray *pool = mixer->pools->pools->pdata[shape->index];

    if (!pool || cw_probe_is_structural(shape) != mixer->structure ||
        (mixer->round == 0 && mixer->structure))
        return current;

    /* Each enumerator gets its turn, since it may choose how other fields travel. */
    guint place = shape->constants || mixer->round == 0
                      ? mixer->round % pool->len
                      : (guint)g_rand_int_range(mixer->random, 0, (gint32)pool->len);
    const CwValue *picked = pool->pdata[place];
    if (picked->kind == CW_VALUE_NULL &&
        (mixer->round == 0 || g_rand_int_range(mixer->random, 0, NULL_ODDS) != 0))
        return current;
    return picked;
}

/* Counted bytes keep their length, and take a pool's pattern over and over. */
static CwValue *repeat(const CwValue *pattern, const CwValue *current)
{
    g_autofree guint8 *bytes = g_malloc(current->length + 1);

    if (pattern->length == 0 || current->kind != CW_VALUE_BYTES)
        return cw_value_ref(current);
    for (gsize i = 0; i < current->length; i++)
        bytes[i] = (guint8)(pattern->bytes[i % pattern->length] + i / pattern->length % 2 * 2);
    return cw_value_new_bytes(bytes, current->length);
}

static CwValue *mix(const Mixer *mixer, const CwShape *shape, const CwValue *value)
{
    if (value->kind == CW_VALUE_ABSENT || shape->kind == CW_SHAPE_OPAQUE)
        return cw_value_ref(value);

    const CwValue *picked = pick(mixer, shape, value);
    if (shape->kind == CW_SHAPE_BYTES && shape->control && picked != value)
        return repeat(picked, value);
    if (picked->kind != CW_VALUE_LIST)
        return cw_value_ref(picked);

    CwValue *list = cw_value_new_list(picked->length);
    for (gsize i = 0; i < list->length; i++)
        list->items[i] = mix(mixer, cw_shape_item(shape, i), picked->items[i]);
    return list;
}

CwValue *cw_mix_new(const CwPools *pools, const CwValue *base, guint round)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(round);
    Mixer mixer = { pools, random, round, TRUE };
    g_autoptr(CwValue) resized = mix(&mixer, pools->shape, base);
    g_autoptr(CwValue) settled = cw_settle_lists(pools->shape, resized, cw_plain_value, NULL);

    mixer.structure = FALSE;
    return mix(&mixer, pools->shape, settled);
}
