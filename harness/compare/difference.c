#include "compare/difference.h"

#include "type/settle.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_ELEMENTS = 4 };

typedef struct {
    GArray *found;
    guint most, most_elements;
    guint peer;
    CwPath path;
} Search;

/*
 * The last bit may differ, since x87 and m68k round twice. Only the high half of a long double
 * counts: that is all that armhf and mips have.
 */
static gboolean reals_agree(const CwShape *shape, const CwValue *left, const CwValue *right)
{
    double epsilon = shape->bits == 32 ? FLT_EPSILON : DBL_EPSILON;

    if (isnan(left->high) || isnan(right->high))
        return isnan(left->high) && isnan(right->high);
    return left->high == right->high ||
           (isfinite(left->high) &&
            fabs(left->high - right->high) <= epsilon * MIN(fabs(left->high), fabs(right->high)));
}

static gboolean leaves_agree(const CwShape *shape, const CwValue *left, const CwValue *right,
                             guint peer)
{
    if (left->kind == CW_VALUE_CONSTANT && right->kind == CW_VALUE_CONSTANT)
        return cw_shape_number(shape, peer, left) == cw_shape_number(shape, peer, right);
    if (left->kind != right->kind)
        return FALSE;
    if (left->kind == CW_VALUE_REAL)
        return reals_agree(shape, left, right);
    if (left->kind != CW_VALUE_BYTES)
        return cw_value_equal(left, right);
    if (shape->flavour == CW_FLAVOUR_TEXT && shape->storage == CW_INLINE)
        return g_str_equal(left->bytes, right->bytes);
    return cw_value_equal(left, right);
}

static void search(Search *state, const CwShape *shape, const CwValue *left, const CwValue *right);

static void search_items(Search *state, const CwShape *shape, const CwValue *left,
                         const CwValue *right)
{
    guint differing = 0;

    state->path.depth++;
    for (guint32 i = 0; i < left->length && differing < state->most_elements; i++) {
        guint before = state->found->len;

        state->path.steps[state->path.depth - 1] = i;
        search(state, cw_shape_item(shape, i), left->items[i], right->items[i]);
        if (shape->kind == CW_SHAPE_ARRAY && state->found->len > before)
            differing++;
    }
    state->path.depth--;
}

static gboolean have_same_items(const CwShape *shape, const CwValue *left, const CwValue *right)
{
    if (left->kind != CW_VALUE_LIST || right->kind != CW_VALUE_LIST ||
        left->length != right->length)
        return FALSE;
    return shape->kind != CW_SHAPE_UNION ||
           cw_settle_live_member(shape, left) == cw_settle_live_member(shape, right);
}

static void search(Search *state, const CwShape *shape, const CwValue *left, const CwValue *right)
{
    if (left == right || state->found->len >= state->most || shape->kind == CW_SHAPE_OPAQUE ||
        left->kind == CW_VALUE_ABSENT || right->kind == CW_VALUE_ABSENT)
        return;
    if (have_same_items(shape, left, right))
        search_items(state, shape, left, right);
    else if (!leaves_agree(shape, left, right, state->peer))
        g_array_append_val(state->found, ((CwDifference){ state->path, shape, left, right }));
}

static GArray *find(const CwShape *shape, const CwValue *left, const CwValue *right, guint peer,
                    guint most, guint most_elements)
{
    Search state = {
        g_array_new(FALSE, FALSE, sizeof(CwDifference)), most, most_elements, peer, { 0 }
    };

    search(&state, shape, left, right);
    return state.found;
}

GArray *cw_differences(const CwShape *shape, const CwValue *left, const CwValue *right, guint peer)
{
    return find(shape, left, right, peer, G_MAXUINT, MOST_ELEMENTS);
}

GArray *cw_all_differences(const CwShape *shape, const CwValue *left, const CwValue *right,
                           guint peer)
{
    return find(shape, left, right, peer, G_MAXUINT, G_MAXUINT);
}

gboolean cw_values_agree(const CwShape *shape, const CwValue *left, const CwValue *right,
                         guint peer)
{
    g_autoptr(GArray) first = find(shape, left, right, peer, 1, 1);

    return first->len == 0;
}
