#include "type/message.h"

#include "base/error.h"
#include "type/annotation.h"
#include "type/shaping.h"

void cw_message_free(CwMessage *message)
{
    cw_shape_free(message->shape);
    g_free(message->name);
    g_free(message->file);
    g_free(message->declarations);
    g_free(message);
}

/* The member of `shape` that is the `rank`th of its name; anonymous ones can be several. */
static CwShape *counterpart(const CwShape *shape, const char *name, guint rank)
{
    for (guint i = 0; i < shape->children->len; i++) {
        CwShape *child = shape->children->pdata[i];

        if (g_strcmp0(child->name, name) == 0 && rank-- == 0)
            return child;
    }
    return NULL;
}

/* Puts a peer's constants into the order of the shape's, by their names. */
static void align_constants(CwShape *shape, const CwShape *other, guint peer)
{
    const GArray *known = cw_shape_values(shape);
    GArray *aligned = g_array_copy((GArray *)known);
    const GArray *given = other->placements[peer].values;

    for (guint i = 0; given && other->constants && shape->constants[i]; i++) {
        guint place =
            i < given->len && g_str_equal(other->constants[i], shape->constants[i]) ? i : 0;

        while (place < given->len && !g_str_equal(other->constants[place], shape->constants[i]))
            place++;
        if (place < given->len)
            g_array_index(aligned, guint64, i) = g_array_index(given, guint64, place);
        /* Enumerators that take a host's numbers are constants, annotated or not. */
        shape->by_place |= g_array_index(aligned, guint64, i) != g_array_index(known, guint64, i);
    }
    g_clear_pointer(&other->placements[peer].values, g_array_unref);
    other->placements[peer].values = aligned;
}

static void merge(CwShape *shape, CwShape *other, guint peer);

static void merge_children(CwShape *shape, CwShape *other, guint peer)
{
    guint anonymous = 0;

    for (guint i = 0; i < other->children->len; i++) {
        CwShape *child = other->children->pdata[i];
        CwShape *match = counterpart(shape, child->name, child->name ? 0 : anonymous++);

        if (match) {
            merge(match, child, peer);
            continue;
        }
        child->parent = shape;
        child->place = shape->children->len;
        g_ptr_array_add(shape->children, g_steal_pointer(&other->children->pdata[i]));
    }
}

static void merge(CwShape *shape, CwShape *other, guint peer)
{
    gboolean alike = shape->kind == other->kind && shape->storage == other->storage &&
                     shape->extent == other->extent;

    if (alike && shape->kind == CW_SHAPE_INTEGER && shape->constants)
        align_constants(shape, other, peer);
    shape->placements[peer] = other->placements[peer];
    other->placements[peer] = (CwPlacement){ 0 };
    if (shape->kind == CW_SHAPE_OPAQUE)
        return;
    if (!alike) {
        cw_shape_make_opaque(shape,
                             g_strdup_printf("it is %s in one build and %s in another",
                                             shape->type_name, other->type_name),
                             NULL);
        return;
    }
    if (shape->kind == CW_SHAPE_INTEGER &&
        (shape->bits != other->bits || shape->is_signed != other->is_signed))
        for (CwShape *above = shape; above; above = above->parent)
            above->uneven = TRUE;
    shape->bits = MAX(shape->bits, other->bits);
    shape->is_signed |= other->is_signed;
    shape->length = MIN(shape->length, other->length);
    merge_children(shape, other, peer);
}

/* An array of long with half as many elements of twice the size is one bitmap, as fd_set is. */
static void recognise_bitmap(CwShape *shape)
{
    const CwPlacement *first = &shape->placements[cw_shape_first_peer(shape)];
    gboolean lengths_differ = FALSE;

    if (shape->kind != CW_SHAPE_ARRAY || shape->storage != CW_INLINE || shape->extent != CW_FIXED ||
        cw_shape_item(shape, 0)->kind != CW_SHAPE_INTEGER)
        return;

    guint64 size = first->size;
    for (guint peer = 0; peer < shape->peer_count; peer++) {
        const CwPlacement *placement = &shape->placements[peer];

        if (!placement->present)
            continue;
        if (MAX(placement->size, first->size) - MIN(placement->size, first->size) >=
            sizeof(guint64))
            return;
        lengths_differ |= placement->length != first->length;
        size = MIN(size, placement->size);
    }
    if (lengths_differ) {
        shape->kind = CW_SHAPE_BITMAP;
        shape->length = size;
        g_ptr_array_set_size(shape->children, 0);
    }
}

static CwShape *find_member(const CwShape *shape, const char *name)
{
    CwShape *found = cw_shape_member(shape, name);

    for (guint i = 0; !found && i < shape->children->len; i++) {
        const CwShape *child = shape->children->pdata[i];

        if (!child->name)
            found = find_member(child, name);
    }
    return found;
}

static guint arrays_below(const CwShape *shape, guint depth)
{
    guint arrays = 0;

    for (shape = shape->parent; shape && shape->depth > depth; shape = shape->parent)
        arrays += shape->kind == CW_SHAPE_ARRAY ? 1 : 0;
    return arrays;
}

static CwShape *find_control(const CwShape *field)
{
    CwShape *control = (CwShape *)field;
    const char *path = field->control_path;

    while (control->depth > field->anchor_depth)
        control = control->parent;
    for (char *name = NULL; control && (name = cw_annotation_next_name(&path)); g_free(name))
        control = find_member(control, name);
    while (control && (control->kind == CW_SHAPE_ARRAY || control->kind == CW_SHAPE_POINTER))
        control = cw_shape_item(control, 0);
    for (const CwShape *above = control; above; above = above->parent)
        if (above->kind == CW_SHAPE_OPAQUE ||
            (above->depth > field->anchor_depth && above->storage >= CW_LINKED))
            return NULL;
    return control;
}

/* Numbers that the adapter gave for a count or tag, as the member itself would hold them. */
static void fit_to_control(const CwShape *control, guint peer, GArray *numbers)
{
    for (guint i = 0; numbers && i < numbers->len; i++)
        g_array_index(numbers, guint64, i) =
            cw_shape_held(control, peer, g_array_index(numbers, guint64, i));
}

static gboolean link_control(const CwMessage *message, CwShape *field, GError **error)
{
    CwShape *control = find_control(field);

    if (!control || control->kind != CW_SHAPE_INTEGER || cw_shape_within(control, field) ||
        arrays_below(control, field->anchor_depth) > arrays_below(field, field->anchor_depth))
        return cw_fail(
            error, CW_ERROR_CODEC,
            "%s cannot be the count or tag of %s.%s\nhint: it must be an integer outside "
            "that member, and one that travels",
            field->control_path, message->name, field->path);
    field->control = control;
    if (!control->controls)
        control->controls = field;
    for (CwShape *above = control; above; above = above->parent)
        above->presumed = FALSE;
    for (guint peer = 0; peer < field->peer_count; peer++) {
        fit_to_control(control, peer, field->placements[peer].values);
        for (guint i = 0; field->kind == CW_SHAPE_UNION && i < field->children->len; i++)
            fit_to_control(control, peer, cw_shape_item(field, i)->placements[peer].tags);
    }
    return TRUE;
}

static gboolean finish(CwMessage *message, GError **error)
{
    g_autoptr(GPtrArray) merged = cw_shape_nodes(message->shape);

    /* From the end, since a bitmap loses the node of its element. */
    for (guint i = merged->len; i-- > 0;)
        recognise_bitmap(merged->pdata[i]);

    g_autoptr(GPtrArray) nodes = cw_shape_nodes(message->shape);
    message->node_count = nodes->len;
    for (guint i = 0; i < nodes->len; i++) {
        CwShape *field = nodes->pdata[i];

        field->index = i;
        if (field->control_path && field->kind != CW_SHAPE_OPAQUE &&
            !link_control(message, field, error))
            return FALSE;
    }
    /* The count of a list that is left null must stay zero. */
    for (guint i = 0; i < nodes->len; i++) {
        const CwShape *field = nodes->pdata[i];
        CwShape *count = field->control_path && !field->control ? find_control(field) : NULL;

        if (count && !count->controls) {
            cw_shape_make_opaque(count, g_strdup_printf("it counts %s", field->path), NULL);
            count->ignored = field->ignored;
        }
    }
    return TRUE;
}

static CwMessage *add_message(GPtrArray *messages, const CwDeclaration *declaration, guint peers)
{
    CwMessage *message = g_new0(CwMessage, 1);

    message->index = messages->len;
    message->name = g_strdup(declaration->name);
    message->has_id = declaration->has_number;
    message->id = declaration->number;
    message->file = g_strdup(declaration->entry.file);
    message->line = declaration->entry.line;
    message->declarations = g_new(guint, peers);
    for (guint peer = 0; peer < peers; peer++)
        message->declarations[peer] = G_MAXUINT;
    g_ptr_array_add(messages, message);
    return message;
}

static gboolean join(CwMessage *message, const CwDeclaration *declaration,
                     const GPtrArray *annotations, guint peer, guint peers, GError **error)
{
    if (message->declarations[peer] != G_MAXUINT)
        return cw_declaration_fail(declaration, error, "a second message is called %s",
                                   message->name);

    g_autoptr(CwShape) shape = cw_shaping_build(declaration, annotations, peer, peers, error);
    if (!shape)
        return FALSE;
    message->declarations[peer] = declaration->index;
    message->encoders |= declaration->has_first ? cw_peer_bit(peer) : 0;
    message->decoders |= declaration->has_second ? cw_peer_bit(peer) : 0;
    if (message->shape)
        merge(message->shape, shape, peer);
    else
        message->shape = g_steal_pointer(&shape);
    return TRUE;
}

/* A compiler may emit entries in any order. */
static gint by_place(gconstpointer left, gconstpointer right)
{
    const CwEntry *first = &(*(const CwDeclaration *const *)left)->entry;
    const CwEntry *second = &(*(const CwDeclaration *const *)right)->entry;
    gint order = g_strcmp0(first->file, second->file);

    if (order == 0 && first->line == second->line)
        return (first->serial > second->serial) - (first->serial < second->serial);
    return order != 0 ? order : (first->line > second->line) - (first->line < second->line);
}

GPtrArray *cw_messages_merge(const GPtrArray *const *declarations, guint peers, GError **error)
{
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func((GDestroyNotify)cw_message_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint peer = 0; peer < peers; peer++) {
        g_autoptr(GPtrArray) sorted = g_ptr_array_new();
        g_autoptr(GPtrArray) annotations = g_ptr_array_new();

        g_ptr_array_extend(sorted, (GPtrArray *)declarations[peer], NULL, NULL);
        g_ptr_array_sort(sorted, by_place);
        for (guint i = 0; i < sorted->len; i++)
            if (((const CwDeclaration *)sorted->pdata[i])->kind >= CW_IS_COUNT)
                g_ptr_array_add(annotations, sorted->pdata[i]);
        for (guint i = 0; i < sorted->len; i++) {
            const CwDeclaration *declaration = sorted->pdata[i];
            CwMessage *message = g_hash_table_lookup(by_name, declaration->name);

            if (declaration->kind != CW_IS_MESSAGE)
                continue;
            if (!message)
                message = add_message(messages, declaration, peers);
            g_hash_table_insert(by_name, message->name, message);
            if (!join(message, declaration, annotations, peer, peers, error))
                return NULL;
        }
    }
    for (guint i = 0; i < messages->len; i++)
        if (!finish(messages->pdata[i], error))
            return NULL;
    return g_steal_pointer(&messages);
}
