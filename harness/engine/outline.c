#include "engine/outline.h"

enum { MOST_MEMBERS = 100000 };

typedef struct {
    const CwCatalog *catalog;
    guint members_left;
} Builder;

static CwOutline *new_outline(const CwOutline *parent, const char *name, guint editions)
{
    CwOutline *outline = g_new0(CwOutline, 1);
    const char *prefix = parent ? parent->path : "";

    outline->path = g_strconcat(prefix, *prefix && name ? "." : "", name, NULL);
    outline->parent = parent;
    outline->name = name;
    outline->spots = g_new0(CwSpot, editions);
    outline->children = g_ptr_array_new_with_free_func((GDestroyNotify)cw_outline_free);
    return outline;
}

void cw_outline_free(CwOutline *outline)
{
    g_free(outline->path);
    g_free(outline->spots);
    g_ptr_array_unref(outline->children);
    g_free(outline);
}

const CwType *cw_outline_element(const CwType *type)
{
    type = cw_type_resolve(type);
    return type->kind == CW_TYPE_ARRAY ? cw_outline_element(type->target) : type;
}

/* A bit-field that fills whole bytes lies where an integer would. */
static gboolean splits_a_byte(const CwSpot *spot)
{
    return spot->offset % 8 != 0 || spot->size % 8 != 0;
}

static CwSpot place_member(const CwMember *member, const CwSpot *previous, gboolean big_endian)
{
    CwSpot spot = { .type = member->type,
                    .file = member->file,
                    .line = member->line,
                    .is_bit_field = member->bit_size > 0,
                    .offset = member->bit_offset,
                    .size = member->bit_size ? member->bit_size
                                             : cw_type_resolve(member->type)->size * 8,
                    .lowest_bit = member->bit_offset };

    if (previous)
        spot.previous_end = MAX(previous->previous_end, previous->offset + previous->size);
    spot.run_start = previous && previous->is_bit_field ? previous->run_start : spot.offset / 8 * 8;
    if (big_endian && splits_a_byte(&spot))
        spot.lowest_bit = (spot.offset + spot.size - 1) ^ 7;
    return spot;
}

/* Anonymous members are matched in their order. */
static CwOutline *child_for(CwOutline *parent, GHashTable *by_key, const char *name,
                            guint *anonymous, guint editions)
{
    g_autofree char *key = name ? g_strdup(name) : g_strdup_printf("%u", (*anonymous)++);
    CwOutline *child = g_hash_table_lookup(by_key, key);

    if (!child) {
        child = new_outline(parent, name, editions);
        g_ptr_array_add(parent->children, child);
        g_hash_table_insert(by_key, g_steal_pointer(&key), child);
    }
    return child;
}

static void add_members(const Builder *builder, CwOutline *parent, GHashTable *by_key,
                        guint edition)
{
    const CwSpot *whole = &parent->spots[edition];
    const CwType *type = cw_outline_element(whole->type);
    g_autoptr(GArray) members = cw_type_flat_members(type);
    gboolean big_endian =
        cw_binary_is_big_endian(cw_catalog_edition(builder->catalog, edition)->binary);
    const CwSpot *previous = NULL;
    guint anonymous = 0;

    for (guint i = 0; i < members->len; i++) {
        const CwMember *member = &g_array_index(members, CwMember, i);
        CwSpot *spot =
            &child_for(parent, by_key, member->name, &anonymous, builder->catalog->editions->len)
                 ->spots[edition];
        guint64 next = i + 1 < members->len ? member[1].bit_offset : type->size * 8;

        *spot = place_member(member, previous, big_endian);
        spot->base = whole->base + whole->offset;
        if (type->kind == CW_TYPE_STRUCT) {
            spot->hole = next - MIN(next, spot->offset + spot->size);
            previous = spot;
        }
    }
}

static gboolean expand(Builder *builder, CwOutline *outline)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint edition = 0; edition < builder->catalog->editions->len; edition++) {
        const CwType *type = outline->spots[edition].type;

        if (type && cw_catalog_is_record(cw_outline_element(type)))
            add_members(builder, outline, by_key, edition);
    }
    for (guint i = 0; i < outline->children->len; i++)
        if (builder->members_left-- == 0 || !expand(builder, outline->children->pdata[i]))
            return FALSE;
    return TRUE;
}

CwOutline *cw_outline_new(const CwCatalog *catalog, const char *type)
{
    g_autoptr(CwOutline) outline = new_outline(NULL, NULL, catalog->editions->len);
    Builder builder = { catalog, MOST_MEMBERS };

    for (guint edition = 0; edition < catalog->editions->len; edition++) {
        const CwType *found = cw_catalog_type(catalog, edition, type);

        if (found)
            outline->spots[edition] = (CwSpot){ .type = found,
                                                .file = found->file,
                                                .line = found->line,
                                                .size = cw_type_resolve(found)->size * 8 };
    }
    return expand(&builder, outline) ? g_steal_pointer(&outline) : NULL;
}

static void collect_rows(const CwOutline *outline, GPtrArray *rows)
{
    for (guint i = 0; i < outline->children->len; i++) {
        CwOutline *child = outline->children->pdata[i];

        g_ptr_array_add(rows, child);
        collect_rows(child, rows);
    }
}

static CwLayoutSlot slot_of(const CwOutline *row, guint edition)
{
    const CwSpot *spot = &row->spots[edition];

    return (CwLayoutSlot){ spot->type != NULL, spot->base + spot->lowest_bit, spot->size,
                           spot->hole };
}

static gboolean has_layout(const CwLayoutGroup *group, const GPtrArray *rows, guint edition)
{
    for (guint i = 0; i < rows->len; i++) {
        const CwLayoutSlot *known = &g_array_index(group->slots, CwLayoutSlot, i);
        CwLayoutSlot slot = slot_of(rows->pdata[i], edition);

        if (slot.present != known->present || slot.offset != known->offset ||
            slot.size != known->size)
            return FALSE;
    }
    return TRUE;
}

static CwLayoutGroup *group_for(CwLayout *layout, const GPtrArray *rows, guint64 size,
                                guint edition)
{
    for (guint i = 0; i < layout->groups->len; i++) {
        CwLayoutGroup *group = layout->groups->pdata[i];

        if (group->size == size && has_layout(group, rows, edition))
            return group;
    }

    CwLayoutGroup *group = cw_layout_add_group(layout);

    group->size = size;
    for (guint i = 0; i < rows->len; i++) {
        CwLayoutSlot slot = slot_of(rows->pdata[i], edition);

        g_array_append_val(group->slots, slot);
    }
    return group;
}

CwLayout *cw_outline_layout(const CwOutline *outline, const CwCatalog *catalog, const char *type)
{
    CwLayout *layout = cw_layout_new(type);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();

    collect_rows(outline, rows);
    for (guint i = 0; i < rows->len; i++) {
        const CwOutline *row = rows->pdata[i];

        g_ptr_array_add(layout->members, row->name ? g_strdup(row->path)
                                                   : g_strconcat(row->path, *row->path ? "." : "",
                                                                 "(anonymous)", NULL));
    }
    for (guint edition = 0; edition < catalog->editions->len; edition++)
        cw_targets_add(&group_for(layout, rows, outline->spots[edition].size / 8, edition)->targets,
                       cw_catalog_edition(catalog, edition)->target->name);
    return layout;
}
