#include "type/settle.h"

#include "base/error.h"
#include "type/format.h"

#include <string.h>

/* Lists whose counts are themselves in lists need a pass for each level. */
enum { MAX_PASSES = 8 };

CwPath cw_settle_control_path(const CwShape *field, const CwPath *path)
{
    const CwShape *control = field->control;
    const CwShape *way[CW_MAX_DEPTH];
    guint32 indexes[CW_MAX_DEPTH] = { 0 };
    guint index_count = 0;
    CwPath found = *path;

    /* The arrays on the way to the control are entered where those to the field were. */
    for (const CwShape *above = field; above->depth > field->anchor_depth; above = above->parent)
        if (above->parent->kind == CW_SHAPE_ARRAY)
            indexes[index_count++] = path->steps[above->depth - 1];
    for (const CwShape *above = control; above; above = above->parent)
        way[above->depth] = above;
    found.depth = control->depth;
    for (guint depth = field->anchor_depth; depth < control->depth; depth++)
        found.steps[depth] = way[depth]->kind == CW_SHAPE_ARRAY && index_count > 0
                                 ? indexes[--index_count]
                                 : way[depth + 1]->place;
    return found;
}

typedef struct {
    const CwShape *shape;
    CwPath path;
} Site;

static void find_sites(GArray *sites, const CwShape *shape, const CwValue *value, CwPath *path)
{
    if (shape->control || shape->kind == CW_SHAPE_UNION)
        g_array_append_val(sites, ((Site){ shape, *path }));
    if (value->kind != CW_VALUE_LIST || shape->kind == CW_SHAPE_OPAQUE)
        return;
    if (shape->kind == CW_SHAPE_ARRAY && cw_shape_item(shape, 0)->children->len == 0 &&
        !cw_shape_item(shape, 0)->control)
        return;
    path->depth++;
    for (guint32 i = 0; i < value->length; i++) {
        path->steps[path->depth - 1] = i;
        if (shape->kind != CW_SHAPE_UNION || value->items[i]->kind != CW_VALUE_ABSENT)
            find_sites(sites, cw_shape_item(shape, i), value->items[i], path);
    }
    path->depth--;
}

/* The controlled fields of a value, outer ones first. */
static GArray *sites_of(const CwShape *shape, const CwValue *value)
{
    GArray *sites = g_array_new(FALSE, FALSE, sizeof(Site));
    CwPath path = { 0 };

    find_sites(sites, shape, value, &path);
    return sites;
}

static guint64 absent_count(const CwShape *list)
{
    return g_array_index(cw_shape_values(list), guint64, 0);
}

static guint64 unit_of(const CwShape *list)
{
    return list->in_bytes ? list->placements[cw_shape_first_peer(list)].stride : 1;
}

static guint64 number_of(const CwShape *control, const CwValue *value)
{
    return value ? cw_shape_number(control, cw_shape_first_peer(control), value) : 0;
}

CwShape *cw_settle_member_for(const CwShape *shape, guint64 tag)
{
    for (guint i = 0; i < shape->children->len; i++) {
        CwShape *member = shape->children->pdata[i];
        const GArray *tags = member->placements[cw_shape_first_peer(member)].tags;

        for (guint j = 0; tags && j < tags->len; j++)
            if (g_array_index(tags, guint64, j) == tag)
                return member;
        if (member->always)
            return member;
    }
    return NULL;
}

CwShape *cw_settle_live_member(const CwShape *shape, const CwValue *value)
{
    for (guint i = 0; value->kind == CW_VALUE_LIST && i < value->length; i++)
        if (value->items[i]->kind != CW_VALUE_ABSENT)
            return shape->children->pdata[i];
    return NULL;
}

/* Sets the part at `path`, making the structs and lists that a user left out on the way. */
static CwValue *plant(const CwShape *shape, const CwValue *value, const CwPath *path, CwValue *part)
{
    if (shape->depth == path->depth)
        return part;

    guint32 step = path->steps[shape->depth];
    gsize kept = value && value->kind == CW_VALUE_LIST ? value->length : 0;
    CwValue *list = cw_value_new_list(shape->kind == CW_SHAPE_ARRAY ? MAX(kept, step + 1)
                                                                    : shape->children->len);
    for (gsize i = 0; i < list->length; i++) {
        if (i == step)
            list->items[i] =
                plant(cw_shape_item(shape, i), i < kept ? value->items[i] : NULL, path, part);
        else
            list->items[i] =
                i < kept ? cw_value_ref(value->items[i]) : cw_value_new(CW_VALUE_ABSENT);
    }
    return list;
}

/* The count or tag that a field's value calls for, and whether `given` would also do. */
static guint64 wanted_control(const CwShape *field, const CwValue *value, guint64 given,
                              gboolean *fits)
{
    if (field->kind == CW_SHAPE_UNION) {
        const CwShape *member = cw_settle_live_member(field, value);
        const GArray *tags = member ? member->placements[cw_shape_first_peer(member)].tags : NULL;

        *fits = !member || cw_settle_member_for(field, given) == member;
        return tags && tags->len > 0 ? g_array_index(tags, guint64, 0) : 0;
    }

    guint64 wanted = value->length * unit_of(field);
    if (value->kind == CW_VALUE_NULL && field->nullable)
        wanted = absent_count(field);
    *fits = given == wanted || (value->kind == CW_VALUE_NULL && !field->nullable);
    return wanted;
}

static gboolean settle_control(const CwShape *shape, CwValue **value, const Site *site,
                               GError **error)
{
    const CwShape *control = site->shape->control;
    const CwValue *field = cw_value_at(*value, &site->path);
    CwPath path = cw_settle_control_path(site->shape, &site->path);
    const CwValue *given = cw_value_at(*value, &path);
    gboolean fits = FALSE;
    guint64 wanted = wanted_control(site->shape, field, number_of(control, given), &fits);
    guint peer = cw_shape_first_peer(control);

    if (given && given->kind != CW_VALUE_ABSENT) {
        if (fits)
            return TRUE;
    } else if (cw_shape_held(control, peer, wanted) == wanted) {
        g_autoptr(CwValue) old = *value;

        *value = plant(shape, old, &path, cw_shape_integer(control, peer, wanted));
        return TRUE;
    }

    g_autofree char *control_name = cw_format_path(shape, &path);
    g_autofree char *field_name = cw_format_path(shape, &site->path);
    return cw_fail(error, CW_ERROR_INPUT,
                   "%s calls for %s to be %" G_GUINT64_FORMAT ", which it %s", field_name,
                   control_name, wanted,
                   given && given->kind != CW_VALUE_ABSENT ? "is not" : "cannot hold");
}

CwValue *cw_settle_controls(const CwShape *shape, const CwValue *value, GError **error)
{
    g_autoptr(CwValue) settled = cw_value_ref(value);

    /* The second pass counts the lists of counts that the first one made. */
    for (guint pass = 0; pass < 2; pass++) {
        g_autoptr(GArray) sites = sites_of(shape, settled);

        for (guint i = sites->len; i-- > 0;) {
            const Site *site = &g_array_index(sites, Site, i);

            if (site->shape->control &&
                cw_value_at(settled, &site->path)->kind != CW_VALUE_ABSENT &&
                !settle_control(shape, &settled, site, error))
                return NULL;
        }
    }
    return g_steal_pointer(&settled);
}

static CwValue *fit_union(const CwShape *shape, const CwValue *value, guint64 tag, CwMakeValue make,
                          gpointer data)
{
    const CwShape *member = cw_settle_member_for(shape, tag);

    if (member && member->kind == CW_SHAPE_OPAQUE)
        member = NULL;
    if (value->kind == CW_VALUE_LIST && member == cw_settle_live_member(shape, value))
        return NULL;

    CwValue *fitted = cw_value_new_list(shape->children->len);
    for (guint i = 0; i < fitted->length; i++)
        fitted->items[i] = member && member->place == i ? make(member, CW_ANY_LENGTH, data)
                                                        : cw_value_new(CW_VALUE_ABSENT);
    return fitted;
}

static CwValue *fit_list(const CwShape *shape, const CwValue *value, guint64 count,
                         CwMakeValue make, gpointer data)
{
    gsize length = MIN(count / unit_of(shape), shape->length > 0 ? shape->length : CW_MAX_MESSAGE);
    gboolean filled = value->kind == CW_VALUE_LIST || value->kind == CW_VALUE_BYTES;

    /* A constant that large is no length, but a codec's word for none. */
    if (shape->nullable ? count == absent_count(shape)
                        : shape->storage == CW_POINTED && length > G_MAXUINT16)
        return value->kind == CW_VALUE_NULL ? NULL : cw_value_new(CW_VALUE_NULL);
    if (filled && value->length == length)
        return NULL;
    if (shape->kind == CW_SHAPE_BYTES)
        return make(shape, length, data);

    CwValue *fitted = cw_value_new_list(length);
    for (gsize i = 0; i < length; i++)
        fitted->items[i] = i < value->length ? cw_value_ref(value->items[i])
                                             : make(cw_shape_item(shape, 0), CW_ANY_LENGTH, data);
    return fitted;
}

static gboolean settle_list(CwValue **value, const Site *site, CwMakeValue make, gpointer data)
{
    const CwValue *field = cw_value_at(*value, &site->path);
    guint64 number = 0;

    if (!field)
        return FALSE;
    if (site->shape->control) {
        CwPath path = cw_settle_control_path(site->shape, &site->path);

        number = number_of(site->shape->control, cw_value_at(*value, &path));
    }

    CwValue *fitted = (site->shape->kind == CW_SHAPE_UNION ? fit_union : fit_list)(
        site->shape, field, number, make, data);
    if (fitted)
        cw_value_set(value, &site->path, fitted);
    return fitted != NULL;
}

CwValue *cw_settle_lists(const CwShape *shape, const CwValue *value, CwMakeValue make,
                         gpointer data)
{
    CwValue *settled = cw_value_ref(value);
    gboolean changed = TRUE;

    for (guint pass = 0; changed && pass < MAX_PASSES; pass++) {
        g_autoptr(GArray) sites = sites_of(shape, settled);

        changed = FALSE;
        for (guint i = 0; i < sites->len; i++)
            changed |= settle_list(&settled, &g_array_index(sites, Site, i), make, data);
    }
    return settled;
}
