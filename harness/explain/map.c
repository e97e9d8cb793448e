#include "explain/map.h"

#include "explain/probe.h"

#include <string.h>

/* Bytes that nothing changes may lie within one field, as in a socket address. */
enum { MOST_BRIDGED = 16 };

typedef struct {
    gsize offset;
    guint8 bits;
    gboolean reclaimed;
} Change;

/* Beside the CwMapMark of a byte that two sites change, and that is the own of one. */
enum { RECLAIMED = 1 << 7 };

typedef struct {
    CwMap *map;
    const GPtrArray *sites;
    const CwTrial *base;
    guint peer;
} Builder;

static const guint8 *probe_bytes(const Builder *builder, const CwTrial *probe, gsize *length)
{
    GBytes *wire = cw_trial_wire(probe, builder->peer);

    *length = 0;
    return wire ? g_bytes_get_data(wire, length) : NULL;
}

static gboolean is_volatile(const Builder *builder, const CwTrial *probe, gsize offset)
{
    const guint8 *ours = builder->base->marks[builder->peer];
    const guint8 *theirs = probe->marks[builder->peer];

    return ((ours ? ours[offset] : 0) | (theirs ? theirs[offset] : 0)) & CW_BYTE_VOLATILE;
}

/* Whether a probe leaves all else in the message as it is. */
static gboolean keeps_structure(const Builder *builder, const CwSite *site, const CwTrial *probe)
{
    const CwValue *before = cw_site_value(site, builder->base);
    const CwValue *after = cw_site_value(site, probe);

    return !cw_probe_is_structural(site->shape) && after->kind != CW_VALUE_NULL &&
           before->length == after->length;
}

static void note_growth(const Builder *builder, const CwSite *site, const CwTrial *probe,
                        gsize length, CwFootprint *footprint)
{
    const CwValue *before = cw_site_value(site, builder->base);
    const CwValue *after = cw_site_value(site, probe);
    gssize grown = (gssize)length - (gssize)builder->map->length;
    gssize longer = (gssize)after->length - (gssize)before->length;

    footprint->elastic |= grown != 0;
    if (site->shape->controls && site->shape->controls->kind == CW_SHAPE_BYTES)
        longer = (gssize)(after->bits - before->bits);
    /* Short ones, whose length prefix cannot have grown. */
    if (after->kind != CW_VALUE_NULL && longer > 0 && longer < 8 && grown < longer)
        footprint->pads = TRUE;
}

/* The bits that the site's probes change, in order. `scratch` is left as zeros. */
static GArray *find_changes(const Builder *builder, guint index, guint8 *scratch)
{
    const CwSite *site = builder->sites->pdata[index];
    const CwMap *map = builder->map;
    CwFootprint *footprint = &map->footprints[index];
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    CwExtent touched = { map->length, 0 };

    for (guint i = 0; i < site->probes->len; i++) {
        const CwTrial *probe = site->probes->pdata[i];
        gsize length = 0;
        const guint8 *bytes = probe_bytes(builder, probe, &length);

        if (!cw_trial_wire(probe, builder->peer))
            continue;
        footprint->accepted = TRUE;
        note_growth(builder, site, probe, length, footprint);
        footprint->reacts |= length != map->length;

        gboolean owns = keeps_structure(builder, site, probe);
        for (gsize at = 0; length == map->length && at < length; at++) {
            if (bytes[at] == map->bytes[at] || is_volatile(builder, probe, at))
                continue;
            footprint->reacts = TRUE;
            scratch[at] |= owns ? bytes[at] ^ map->bytes[at] : 0;
            touched = (CwExtent){ MIN(touched.start, at), MAX(touched.end, at + 1) };
        }
    }
    footprint->pads &= footprint->elastic;
    for (gsize at = touched.start; at < touched.end; at++) {
        if (scratch[at] != 0)
            g_array_append_val(changes, ((Change){ at, scratch[at], FALSE }));
        scratch[at] = 0;
    }
    return changes;
}

static gboolean is_clear(const CwMap *map, gsize start, gsize end)
{
    for (gsize at = start; at < end; at++)
        if (map->marks[at] & (CW_MAP_OWNED | CW_MAP_SHARED))
            return FALSE;
    return TRUE;
}

/* The longest run of a site's own bytes. Any others are copies, or its share of a weak checksum. */
static void choose_run(const CwMap *map, const GArray *changes, CwFootprint *footprint)
{
    CwExtent run = { 0, 0 };
    guint size = 0;
    guint best = 0;

    for (guint i = 0; i < changes->len; i++) {
        gsize at = g_array_index(changes, Change, i).offset;

        if (map->marks[at] & CW_MAP_SHARED) {
            footprint->feeds_shared = TRUE;
            continue;
        }
        if (map->marks[at] & RECLAIMED && !g_array_index(changes, Change, i).reclaimed)
            continue;
        if (size == 0 || at - run.end > MOST_BRIDGED || !is_clear(map, run.end, at)) {
            run.start = at;
            size = 0;
        }
        run.end = at + 1;
        if (++size > best) {
            best = size;
            footprint->pieces[CW_PIECE_CONTENT] = (CwPiece){ .found = TRUE, .extent = run };
        }
    }
}

/* The top byte of a weak checksum may change for one field only: the one just before it. */
static void trim_carry(const Builder *builder, const CwSite *site, CwFootprint *footprint)
{
    CwExtent *extent = &footprint->pieces[CW_PIECE_CONTENT].extent;
    gsize own = site->shape->placements[builder->peer].size;
    gsize size = cw_extent_size(*extent);

    if (site->shape->kind != CW_SHAPE_INTEGER || footprint->elastic || size <= own ||
        size > own + 3 || !(builder->map->marks[extent->end] & CW_MAP_SHARED) ||
        (size & (size - 1)) == 0)
        return;
    for (; cw_extent_size(*extent) > own; extent->end--)
        builder->map->marks[extent->end - 1] |= CW_MAP_SHARED;
}

static void find_order(const Builder *builder, const CwSite *site, CwPiece *piece)
{
    const CwValue *before = cw_site_value(site, builder->base);
    gsize first = piece->extent.start;
    gsize last = piece->extent.end - 1;

    for (guint i = 0;
         site->shape->kind == CW_SHAPE_INTEGER && first < last && i < site->probes->len; i++) {
        const CwTrial *probe = site->probes->pdata[i];
        guint64 changed = cw_shape_number(site->shape, builder->peer, before) ^
                          cw_shape_number(site->shape, builder->peer, cw_site_value(site, probe));
        gsize length = 0;
        const guint8 *bytes = probe_bytes(builder, probe, &length);

        if (bytes && length == builder->map->length && changed <= G_MAXUINT8 && !piece->order)
            piece->order = (bytes[last] != builder->map->bytes[last]) -
                           (bytes[first] != builder->map->bytes[first]);
    }
}

/*
 * A flag or kind that decides how a field travels changes that field's bytes too. They are no
 * checksum: the field, which has no others, gets them back, and the flag loses them.
 */
static void reclaim(const CwMap *map, const GPtrArray *all, const guint8 *changers)
{
    for (guint i = 0; i < all->len; i++) {
        const GArray *changes = all->pdata[i];
        gboolean has_own = FALSE;

        for (guint j = 0; j < changes->len; j++)
            has_own |= !(map->marks[g_array_index(changes, Change, j).offset] & CW_MAP_SHARED);
        for (guint j = 0; !has_own && j < changes->len; j++) {
            Change *change = &g_array_index(changes, Change, j);

            change->reclaimed =
                changers[change->offset] == 2 && !(map->marks[change->offset] & RECLAIMED);
            map->marks[change->offset] |= change->reclaimed ? RECLAIMED : 0;
        }
    }
    for (gsize at = 0; at < map->length; at++)
        if (map->marks[at] & RECLAIMED)
            map->marks[at] &= (guint8)~CW_MAP_SHARED;
}

static void find_contents(Builder *builder)
{
    CwMap *map = builder->map;
    g_autofree guint8 *scratch = g_malloc0(map->length + 1);
    g_autofree guint8 *seen = g_malloc0(map->length + 1);
    g_autofree guint8 *changers = g_malloc0(map->length + 1);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    int orders = 0;

    for (guint i = 0; i < builder->sites->len; i++) {
        GArray *changes = find_changes(builder, i, scratch);

        for (guint j = 0; j < changes->len; j++) {
            Change change = g_array_index(changes, Change, j);

            map->marks[change.offset] |=
                seen[change.offset] & change.bits ? CW_MAP_SHARED : CW_MAP_OWNED;
            seen[change.offset] |= change.bits;
            changers[change.offset] = (guint8)MIN(changers[change.offset] + 1, G_MAXUINT8);
        }
        g_ptr_array_add(all, changes);
    }
    reclaim(map, all, changers);
    for (guint i = 0; i < builder->sites->len; i++) {
        CwPiece *piece = &map->footprints[i].pieces[CW_PIECE_CONTENT];

        choose_run(map, all->pdata[i], &map->footprints[i]);
        if (piece->found && map->footprints[i].feeds_shared)
            trim_carry(builder, builder->sites->pdata[i], &map->footprints[i]);
        if (piece->found)
            find_order(builder, builder->sites->pdata[i], piece);
        orders += piece->order;
    }
    map->order = (orders > 0) - (orders < 0);
}

/* Whether `other` is among what a site measures: its own text or elements, or those that it counts.
 */
static gboolean measures(const CwSite *site, const CwSite *other)
{
    const CwShape *list = site->shape->controls;
    CwPath path = other->path;

    if (!list)
        return cw_path_has_prefix(&other->path, &site->path);
    if (!cw_shape_within(other->shape, list))
        return FALSE;
    path.depth = list->depth;
    path = cw_settle_control_path(list, &path);
    return cw_path_equal(&path, &site->path);
}

/* Where that begins; the end of the wire if nowhere. */
static gsize content_start(const Builder *builder, const CwSite *site)
{
    gsize start = builder->map->length;

    for (guint i = 0; i < builder->sites->len; i++) {
        const CwPiece *piece = &builder->map->footprints[i].pieces[CW_PIECE_CONTENT];

        if (piece->found && piece->extent.start < start && measures(site, builder->sites->pdata[i]))
            start = piece->extent.start;
    }
    return start;
}

static guint64 measure_of(const Builder *builder, const CwSite *site, const CwTrial *trial)
{
    const CwValue *value = cw_site_value(site, trial);

    return site->shape->controls ? cw_shape_number(site->shape, builder->peer, value)
                                 : value->length;
}

/*
 * Of the bytes that change with a length, one is its own and the others are totals. Its own holds
 * the length, perhaps with a NUL counted, or else stands just before the content.
 */
static gssize find_length_byte(const Builder *builder, const CwSite *site, const CwTrial *probe,
                               gsize content)
{
    const CwMap *map = builder->map;
    guint64 before = measure_of(builder, site, builder->base);
    guint64 after = measure_of(builder, site, probe);
    gsize length = 0;
    const guint8 *bytes = probe_bytes(builder, probe, &length);
    gsize end = length == map->length && site->shape->controls ? length : MIN(content, length);
    gssize nearest = -1;

    for (gsize at = end; at-- > 0;) {
        guint8 extra = (guint8)(map->bytes[at] - before);

        if (bytes[at] == map->bytes[at] || map->marks[at])
            continue;
        if ((extra <= 1 || extra == '0') && bytes[at] == (guint8)(after + extra))
            return (gssize)at;
        if (nearest < 0 && at < content && content < map->length && is_clear(map, at, content))
            nearest = (gssize)at;
    }
    return nearest;
}

static void find_length(const Builder *builder, guint index)
{
    const CwSite *site = builder->sites->pdata[index];
    CwPiece *piece = &builder->map->footprints[index].pieces[CW_PIECE_LENGTH];

    if (site->shape->kind != CW_SHAPE_BYTES && !cw_probe_is_structural(site->shape))
        return;

    gsize content = content_start(builder, site);
    for (guint i = 0; i < site->probes->len && !piece->found; i++) {
        const CwTrial *probe = site->probes->pdata[i];

        if (!cw_trial_wire(probe, builder->peer) || keeps_structure(builder, site, probe) ||
            (cw_site_value(site, probe)->kind == CW_VALUE_NULL &&
             site->shape->kind != CW_SHAPE_POINTER))
            continue;

        gssize at = find_length_byte(builder, site, probe, content);
        if (at >= 0) {
            gboolean adjacent = (gsize)at + 1 == content && site->shape->kind == CW_SHAPE_BYTES;

            *piece = (CwPiece){ TRUE,
                                { (gsize)at, (gsize)at + 1 },
                                adjacent ? CW_LOW_BYTE_LAST : CW_LOW_BYTE_UNKNOWN };
            builder->map->marks[at] |= CW_MAP_OWNED;
        }
    }
}

/* A field that takes one value only, such as a magic number, is found by that value. */
static void find_constant(const Builder *builder, guint index)
{
    const CwSite *site = builder->sites->pdata[index];
    CwMap *map = builder->map;
    CwFootprint *footprint = &map->footprints[index];

    if (site->shape->kind != CW_SHAPE_INTEGER || footprint->accepted)
        return;

    guint64 number =
        cw_shape_number(site->shape, builder->peer, cw_site_value(site, builder->base));
    gsize size = number == 0 ? 0 : (64 - (guint)__builtin_clzll(number) + 7) / 8;
    for (gsize at = 0; size > 0 && at + size <= map->length; at++) {
        gboolean big = TRUE;
        gboolean little = TRUE;

        for (gsize i = 0; i < size; i++) {
            little &= map->bytes[at + i] == (guint8)(number >> 8 * i);
            big &= map->bytes[at + size - 1 - i] == (guint8)(number >> 8 * i);
        }
        if ((big || little) && is_clear(map, at, at + size)) {
            footprint->pieces[CW_PIECE_CONTENT] =
                (CwPiece){ TRUE, { at, at + size }, big - little };
            memset(map->marks + at, CW_MAP_OWNED, size);
            return;
        }
    }
}

CwMap *cw_map_new(const GPtrArray *sites, const CwTrial *base, guint peer)
{
    CwMap *map = g_new0(CwMap, 1);
    Builder builder = { map, sites, base, peer };

    map->bytes = g_bytes_get_data(cw_trial_wire(base, peer), &map->length);
    map->marks = g_malloc0(map->length + 1);
    map->footprints = g_new0(CwFootprint, sites->len + 1);
    for (gsize at = 0; base->marks[peer] && at < map->length; at++)
        map->marks[at] = base->marks[peer][at] ? CW_MAP_MASKED : 0;
    find_contents(&builder);
    /* Inner lengths first, so that a list does not claim its first string's. */
    for (guint i = sites->len; i-- > 0;)
        if (!cw_probe_is_structural(((const CwSite *)sites->pdata[i])->shape))
            find_length(&builder, i);
    for (guint i = sites->len; i-- > 0;)
        if (cw_probe_is_structural(((const CwSite *)sites->pdata[i])->shape))
            find_length(&builder, i);
    for (guint i = 0; i < sites->len; i++)
        find_constant(&builder, i);
    return map;
}

void cw_map_free(CwMap *map)
{
    if (!map)
        return;
    g_free(map->marks);
    g_free(map->footprints);
    g_free(map);
}

const CwPiece *cw_map_piece(const CwMap *map, guint site)
{
    for (guint role = 0; role < CW_PIECE_ROLES; role++)
        if (map->footprints[site].pieces[role].found)
            return &map->footprints[site].pieces[role];
    return NULL;
}

/* The site with a piece nearest to `offset`, on the side that `direction` gives, or around it. */
static gint nearest_site(const CwMap *map, guint site_count, gsize offset, int direction)
{
    gint best = -1;
    gsize least = G_MAXSIZE;

    for (guint site = 0; site < site_count; site++) {
        for (guint role = 0; role < CW_PIECE_ROLES; role++) {
            const CwPiece *piece = &map->footprints[site].pieces[role];
            int side = (piece->extent.start > offset) - (piece->extent.end <= offset);
            gsize distance = side > 0 ? piece->extent.start - offset : offset - piece->extent.start;

            if (piece->found && side == direction && distance < least) {
                best = (gint)site;
                least = distance;
            }
        }
    }
    return best;
}

gint cw_map_site_at(const CwMap *map, guint site_count, gsize offset)
{
    return nearest_site(map, site_count, offset, 0);
}

gint cw_map_site_before(const CwMap *map, guint site_count, gsize offset)
{
    return nearest_site(map, site_count, offset, -1);
}

gint cw_map_site_after(const CwMap *map, guint site_count, gsize offset)
{
    return nearest_site(map, site_count, offset, 1);
}

gsize cw_gap_between(const guint8 *left, gsize left_length, const guint8 *right, gsize right_length)
{
    gsize common = MIN(left_length, right_length);
    gssize mismatches = 0; /* more than with the gap at the very start */
    gssize fewest = 0;
    gsize best = 0;

    for (gsize at = 0; at < common; at++) {
        mismatches += (left[at] != right[at]) -
                      (left[at + left_length - common] != right[at + right_length - common]);
        if (mismatches <= fewest) {
            fewest = mismatches;
            best = at + 1;
        }
    }
    return best;
}
