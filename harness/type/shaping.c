#include "type/shaping.h"

#include "type/leaf.h"

#include <string.h>

enum {
    MAX_RECURSION = 3, /* levels of a type within itself */
    MAX_NODES = 20000, /* after which pointers are no longer followed */
};

typedef struct {
    const GPtrArray *declarations;
    guint peer;
    GPtrArray *open; /* the structs on the way down */
    guint nodes;
    GError *error;
} Builder;

static void build(Builder *builder, CwShape *shape, const CwType *type, const GArray *annotations);

static void misfit(Builder *builder, const CwAnnotation *annotation, const char *text)
{
    if (!builder->error)
        cw_declaration_fail(annotation->declaration, &builder->error, "%s %s",
                            annotation->declaration->name, text);
}

/* `hint` is the start of a macro, and then what follows its type and member. */
static void give_up(CwShape *shape, const char *reason, const char *macro, const char *rest)
{
    cw_shape_make_opaque(
        shape, g_strdup(reason),
        macro ? g_strdup_printf("%s(%s, %s%s)", macro, shape->owner, shape->member, rest) : NULL);
}

static guint times_open(const Builder *builder, const CwType *type)
{
    guint times = 0;

    for (guint i = 0; i < builder->open->len; i++)
        times += cw_type_same(builder->open->pdata[i], type) ? 1 : 0;
    return times;
}

static CwShape *add_child(CwShape *parent)
{
    CwShape *child = cw_shape_new(CW_SHAPE_OPAQUE, parent, parent->peer_count);

    child->path = g_strdup(parent->path);
    child->owner = g_strdup(parent->owner);
    child->member = g_strdup(parent->member);
    child->file = g_strdup(parent->file);
    child->line = parent->line;
    child->native = parent->native;
    child->is_volatile = parent->is_volatile;
    return child;
}

static void extend(char **text, const char *separator, const char *more)
{
    g_autofree char *old = *text;

    *text = g_strconcat(old, old[0] != '\0' ? separator : "", more, NULL);
}

static gboolean is_system_file(const char *file)
{
    return g_str_has_prefix(file, "/usr/") && strstr(file, "/include/") != NULL;
}

static CwShape *add_member(const Builder *builder, CwShape *parent, const CwMember *member)
{
    CwShape *child = add_child(parent);
    CwPlacement *placement = &child->placements[builder->peer];

    /* Annotations start at the nearest type that has a name. */
    if (!strchr(parent->type_name, '{')) {
        g_free(child->owner);
        child->owner = g_strdup(parent->type_name);
        child->member[0] = '\0';
    }
    if (member->name) {
        child->name = g_strdup(member->name);
        extend(&child->path, ".", member->name);
        extend(&child->member, ".", member->name);
    }
    /* A user can change where a struct timeval is used, but not what is in it. */
    if (member->file && (!parent->parent || !is_system_file(member->file))) {
        g_free(child->file);
        child->file = g_strdup(member->file);
        child->line = member->line;
    }
    placement->offset = member->bit_offset / 8;
    placement->bit_offset = (guint)(member->bit_offset % 8);
    placement->bit_size = member->bit_size;
    return child;
}

static void set_control(CwShape *shape, const CwAnnotation *annotation)
{
    g_free(shape->control_path);
    shape->control_path = g_strdup(annotation->declaration->other);
    shape->anchor_depth = annotation->anchor_depth;
}

/* Notes when a union's member is live, and says whether it ever is. */
static gboolean take_cases(const Builder *builder, CwShape *member, const GArray *annotations)
{
    GArray **tags = &member->placements[builder->peer].tags;

    for (guint i = 0; i < annotations->len; i++) {
        const CwAnnotation *annotation = &g_array_index(annotations, CwAnnotation, i);
        const CwDeclaration *declaration = annotation->declaration;
        const char *rest = annotation->rest;

        /* An anonymous struct is named by any of its members. */
        if (!member->name)
            g_free(cw_annotation_next_name(&rest));
        if (rest[0] != '\0' || (declaration->kind != CW_IS_CASE && declaration->kind != CW_IS_LIVE))
            continue;
        member->always = declaration->kind == CW_IS_LIVE;
        if (!member->always)
            set_control(member->parent, annotation);
        if (!*tags)
            *tags = g_array_new(FALSE, FALSE, sizeof(guint64));
        for (guint j = 0; j < declaration->values->len; j++)
            g_array_append_val(*tags, ((const CwValue *)declaration->values->pdata[j])->bits);
    }
    return *tags != NULL;
}

static void close_union(CwShape *shape, guint live_members)
{
    const CwShape *first = shape->children->len > 0 ? shape->children->pdata[0] : shape;

    if (live_members == 0) {
        cw_shape_make_opaque(
            shape, g_strdup("nothing says which member of the union is live"),
            g_strdup_printf("CW_CASE(%s, %s, TAG, VALUE)", first->owner, first->member));
        return;
    }
    for (guint i = 0; i < shape->children->len; i++) {
        CwShape *member = shape->children->pdata[i];

        if (member->always || member->placements[cw_shape_first_peer(member)].tags)
            continue;
        give_up(member, "no tag makes it live", "CW_CASE", ", TAG, VALUE");
        member->ignored = member->ignored || !shape->control_path;
    }
}

static void build_members(Builder *builder, CwShape *shape, const CwType *type, const GArray *outer)
{
    g_autoptr(GArray) members = cw_type_flat_members(type);
    g_autoptr(GArray) annotations =
        cw_annotations_enter(outer, builder->declarations, type, shape->depth);
    guint live_members = 0;

    /* What is said of a base class holds in the classes derived from it. */
    for (guint i = 0; i < type->members->len; i++) {
        const CwMember *base = &g_array_index(type->members, CwMember, i);
        g_autoptr(GArray) before = base->name ? NULL : annotations;

        if (before)
            annotations =
                cw_annotations_enter(before, builder->declarations, base->type, shape->depth);
    }
    shape->kind = type->kind == CW_TYPE_UNION ? CW_SHAPE_UNION : CW_SHAPE_STRUCT;
    g_ptr_array_add(builder->open, (gpointer)type);
    for (guint i = 0; i < members->len; i++) {
        const CwMember *member = &g_array_index(members, CwMember, i);
        g_autoptr(GArray) passed = cw_annotations_for_member(annotations, member);

        if (cw_annotations_mark_link(passed)) {
            CwShape *list = shape;
            guint64 offset = member->bit_offset / 8;

            for (; list->storage != CW_LINKED; list = list->parent)
                offset += list->placements[builder->peer].offset;
            list->placements[builder->peer].link = offset;
            continue;
        }

        CwShape *child = add_member(builder, shape, member);
        child->last = i + 1 == members->len;
        if (shape->kind == CW_SHAPE_UNION && take_cases(builder, child, passed))
            live_members++;
        build(builder, child, member->type, passed);
    }
    g_ptr_array_set_size(builder->open, (gint)builder->open->len - 1);
    if (shape->kind == CW_SHAPE_UNION)
        close_union(shape, live_members);
}

static gboolean is_byte(const CwType *type)
{
    type = cw_type_resolve(type);
    return type->kind == CW_TYPE_VOID || type->kind == CW_TYPE_CHAR ||
           (type->kind == CW_TYPE_INTEGER && type->size == 1 && !type->is_signed);
}

static gboolean is_char(const CwType *type)
{
    return cw_type_resolve(type)->kind == CW_TYPE_CHAR;
}

static gboolean lists_strings(const CwAnnotation *constants)
{
    const GPtrArray *values = constants ? constants->declaration->values : NULL;

    return values && values->len > 0 && ((const CwValue *)values->pdata[0])->kind == CW_VALUE_BYTES;
}

/* Finishes a list whose storage and extent are set. Bytes need no node for their element. */
static void build_elements(Builder *builder, CwShape *shape, const CwType *element,
                           const GArray *annotations)
{
    g_autoptr(GArray) passed = cw_annotations_for_element(annotations);
    const CwAnnotation *constants = cw_annotation_here(annotations, CW_IS_CONSTANTS);
    CwPlacement *placement = &shape->placements[builder->peer];

    placement->stride = MAX(cw_type_resolve(element)->size, 1);
    placement->length = shape->length;
    if (is_byte(element) && (passed->len == 0 || lists_strings(constants))) {
        gboolean text =
            shape->extent == CW_ENDED || (shape->storage == CW_CONTAINED && is_char(element));

        shape->kind = CW_SHAPE_BYTES;
        shape->flavour = text && !cw_annotation_here(annotations, CW_IS_BYTES) ? CW_FLAVOUR_TEXT
                                                                               : CW_FLAVOUR_PLAIN;
        if (constants)
            cw_leaf_set_constants(shape, builder->peer, constants->declaration);
        return;
    }
    if (times_open(builder, element) >= MAX_RECURSION) {
        give_up(shape, "it is nested in itself more than three deep", NULL, NULL);
        return;
    }
    if (shape->storage == CW_INLINE && shape->extent == CW_ENDED)
        shape->extent = CW_FIXED;

    CwShape *child = add_child(shape);
    shape->kind = CW_SHAPE_ARRAY;
    extend(&child->member, "", "[0]");
    build(builder, child, element, passed);
    /* A list of what cannot be made is no use either. */
    if (child->kind == CW_SHAPE_OPAQUE) {
        cw_shape_make_opaque(shape, g_strdup(child->reason), g_strdup(child->hint));
        shape->ignored = child->ignored;
    }
}

/* Sets the extent that an annotation gives, and says whether one does. */
static gboolean take_extent(const Builder *builder, CwShape *shape, const GArray *annotations)
{
    const CwAnnotation *count = cw_annotation_here(annotations, CW_IS_COUNT);

    if (cw_annotation_here(annotations, CW_IS_TERMINATED) && shape->storage != CW_INLINE) {
        shape->extent = CW_ENDED;
        return TRUE;
    }
    if (!count)
        return FALSE;
    shape->extent = CW_COUNTED;
    shape->in_bytes = count->declaration->in_bytes;
    shape->nullable = count->declaration->has_number;
    if (shape->nullable) {
        GArray **values = &shape->placements[builder->peer].values;

        *values = g_array_new(FALSE, FALSE, sizeof(guint64));
        g_array_append_val(*values, count->declaration->number);
    }
    return TRUE;
}

static void build_array(Builder *builder, CwShape *shape, const CwType *type,
                        const GArray *annotations)
{
    gboolean counted = cw_annotation_here(annotations, CW_IS_COUNT) != NULL;
    /* Before C99, a flexible array was written with one element. */
    gboolean flexible = type->incomplete || (type->length == 1 && counted && shape->last);

    shape->storage = flexible ? CW_FLEXIBLE : CW_INLINE;
    shape->length = flexible ? 0 : type->length;
    if (!take_extent(builder, shape, annotations)) {
        if (is_char(type->target) && !cw_annotation_here(annotations, CW_IS_BYTES) &&
            type->length != 1) {
            shape->extent = CW_ENDED;
        } else if (flexible) {
            give_up(shape, "nothing says how many elements it has", "CW_COUNT", ", COUNT");
            return;
        }
    }
    build_elements(builder, shape, type->target, annotations);
}

/* The one member of a struct that points to its own type; NULL if there are more, or none. */
static const char *only_link(const CwType *type, guint *links)
{
    g_autoptr(GArray) members = cw_type_flat_members(type);
    const char *name = NULL;

    *links = 0;
    for (guint i = 0; i < members->len; i++) {
        const CwMember *member = &g_array_index(members, CwMember, i);
        const CwType *pointer = cw_type_resolve(member->type);

        if (pointer->kind == CW_TYPE_POINTER && cw_type_same(pointer->target, type)) {
            name = member->name;
            ++*links;
        }
    }
    return *links == 1 ? name : NULL;
}

static gboolean is_annotated(const Builder *builder, const CwType *type, const char *member)
{
    g_autoptr(GArray) none = cw_annotations_new();
    g_autoptr(GArray) all = cw_annotations_enter(none, builder->declarations, type, 0);
    g_autoptr(GArray) its = cw_annotations_for_member(all, &(CwMember){ .name = member });

    return its->len > 0;
}

static void build_linked(Builder *builder, CwShape *shape, const CwType *element,
                         const GArray *annotations, const char *link)
{
    static const CwDeclaration implied = { .kind = CW_IS_LIST };
    g_autoptr(GArray) with_link = g_array_copy((GArray *)annotations);
    CwAnnotation annotation = { &implied, CW_ROLE_LINK, link, 0 };

    if (link)
        g_array_append_val(with_link, annotation);
    shape->storage = CW_LINKED;
    shape->extent = CW_ENDED;
    build_elements(builder, shape, element, with_link);
}

static void build_pointee(Builder *builder, CwShape *shape, const CwType *target,
                          const GArray *annotations)
{
    g_autoptr(GArray) passed = cw_annotations_for_element(annotations);
    CwShape *child = add_child(shape);

    shape->kind = CW_SHAPE_POINTER;
    shape->storage = CW_INLINE;
    extend(&child->member, "", "[0]");
    build(builder, child, target, passed);
    if (child->kind == CW_SHAPE_OPAQUE)
        cw_shape_make_opaque(shape, g_strdup(child->reason), g_strdup(child->hint));
}

/* A pointer that no annotation explains. */
static void guess_pointer(Builder *builder, CwShape *shape, const CwType *declared,
                          const GArray *annotations)
{
    const CwType *target = cw_type_resolve(declared);
    guint links = 0;
    const char *link = target->kind == CW_TYPE_STRUCT ? only_link(target, &links) : NULL;

    if (target->kind == CW_TYPE_CHAR && !cw_annotation_here(annotations, CW_IS_BYTES)) {
        shape->extent = CW_ENDED;
        shape->presumed = TRUE;
        build_elements(builder, shape, declared, annotations);
    } else if (is_byte(target) || target->kind == CW_TYPE_POINTER) {
        give_up(shape, "nothing says how much it points to", "CW_COUNT", ", COUNT");
    } else if (link && !is_annotated(builder, target, link)) {
        build_linked(builder, shape, declared, annotations, link);
    } else if (times_open(builder, target) > 0) {
        give_up(shape, "it leads back to a struct that holds it",
                links > 1 ? "CW_LIST" : "CW_LENGTH", links > 1 ? ", NEXT" : ", 1");
    } else {
        shape->presumed = TRUE;
        build_pointee(builder, shape, declared, annotations);
    }
}

/*
 * A struct that one source file only declares is followed if another annotates it. Others stay
 * opaque although their definitions are at hand, since made-up contents would break their rules.
 */
static const CwType *with_definition(const Builder *builder, const CwType *type)
{
    const CwType *declared = cw_type_resolve(type);

    for (guint i = 0; declared->incomplete && i < builder->declarations->len; i++) {
        const CwDeclaration *annotation = builder->declarations->pdata[i];
        const CwType *annotated = cw_type_resolve(annotation->entry.first);

        if (annotated->members && !annotated->incomplete &&
            g_str_equal(annotated->name, declared->name))
            return annotation->entry.first;
    }
    return type;
}

static void build_pointer(Builder *builder, CwShape *shape, const CwType *type,
                          const GArray *annotations)
{
    const CwType *pointee = with_definition(builder, type->target);
    const CwType *target = cw_type_resolve(pointee);
    const CwAnnotation *length = cw_annotation_here(annotations, CW_IS_LENGTH);

    shape->storage = CW_POINTED;
    if (target->kind == CW_TYPE_OTHER) {
        give_up(shape, "it does not point to data", NULL, NULL);
    } else if (target->incomplete) {
        give_up(shape, "its type is opaque", "CW_CONTAINER", ", ELEMENT, GET, SET");
    } else if (builder->nodes > MAX_NODES) {
        give_up(shape, "the message has too many fields to follow further pointers", NULL, NULL);
    } else if (cw_annotation_here(annotations, CW_IS_LIST)) {
        build_linked(builder, shape, pointee, annotations, NULL);
    } else if (length && length->declaration->number == 1 && target->kind != CW_TYPE_VOID) {
        if (times_open(builder, target) >= MAX_RECURSION)
            give_up(shape, "it is nested in itself more than three deep", NULL, NULL);
        else
            build_pointee(builder, shape, pointee, annotations);
    } else if (length || take_extent(builder, shape, annotations)) {
        shape->length = length ? (guint64)length->declaration->number : 0;
        build_elements(builder, shape, pointee, annotations);
    } else {
        guess_pointer(builder, shape, pointee, annotations);
    }
}

static const CwDeclaration *find_container(const Builder *builder, const CwType *type,
                                           const GArray *annotations)
{
    const CwAnnotation *own = cw_annotation_here(annotations, CW_IS_CONTAINER);

    for (guint i = 0; !own && i < builder->declarations->len; i++) {
        const CwDeclaration *declaration = builder->declarations->pdata[i];

        if (declaration->kind == CW_IS_CONTAINER && declaration->name[0] == '\0' &&
            cw_type_is_named(type, declaration->entry.first->name))
            return declaration;
    }
    return own ? own->declaration : NULL;
}

/* Bytes cannot be made up for a class whose members are its own business. */
static gboolean is_closed(const CwType *type)
{
    return type->incomplete ||
           (type->file && is_system_file(type->file) && strstr(type->file, "/c++/") &&
            !g_str_has_prefix(type->name, "struct array<") &&
            !g_str_has_prefix(type->name, "struct pair<"));
}

static void build_kind(Builder *builder, CwShape *shape, const CwType *type,
                       const GArray *annotations)
{
    const CwType *resolved = cw_type_resolve(type);
    const CwDeclaration *container = find_container(builder, type, annotations);

    if (container) {
        shape->storage = CW_CONTAINED;
        shape->placements[builder->peer].link = container->index;
        build_elements(builder, shape, container->entry.second, annotations);
    } else if (cw_leaf_shape(shape, builder->peer, type, annotations)) {
        return;
    } else if (resolved->kind == CW_TYPE_POINTER) {
        build_pointer(builder, shape, resolved, annotations);
    } else if (resolved->kind == CW_TYPE_ARRAY) {
        build_array(builder, shape, resolved, annotations);
    } else if (!resolved->members) {
        give_up(shape, "its type is not supported", "CW_AS", ", TYPE");
    } else if (is_closed(resolved)) {
        give_up(shape, "its type is opaque", "CW_CONTAINER", ", ELEMENT, GET, SET");
    } else {
        build_members(builder, shape, resolved, annotations);
    }
}

static void check_fit(Builder *builder, const CwShape *shape, const CwType *type,
                      const GArray *annotations)
{
    CwTypeKind kind = cw_type_resolve(type)->kind;
    const CwAnnotation *annotation = NULL;

    if (kind != CW_TYPE_POINTER && kind != CW_TYPE_ARRAY &&
        ((annotation = cw_annotation_here(annotations, CW_IS_COUNT)) ||
         (annotation = cw_annotation_here(annotations, CW_IS_TERMINATED)) ||
         (annotation = cw_annotation_here(annotations, CW_IS_LENGTH))))
        misfit(builder, annotation, "is neither a pointer nor an array");
    if (((annotation = cw_annotation_here(annotations, CW_IS_CASE)) ||
         (annotation = cw_annotation_here(annotations, CW_IS_LIVE))) &&
        shape->parent->kind != CW_SHAPE_UNION && shape->parent->name)
        misfit(builder, annotation, "is not a member of a union");
}

static void build(Builder *builder, CwShape *shape, const CwType *type, const GArray *annotations)
{
    const CwAnnotation *as = cw_annotation_here(annotations, CW_IS_AS);
    const CwAnnotation *count = cw_annotation_here(annotations, CW_IS_COUNT);
    CwPlacement *placement = &shape->placements[builder->peer];

    if (as)
        type = as->declaration->entry.second;
    builder->nodes++;
    placement->present = TRUE;
    placement->size = cw_type_resolve(type)->size;
    shape->type_name = g_strdup(type->name);
    shape->native |= cw_annotation_here(annotations, CW_IS_NATIVE) != NULL;
    shape->is_volatile |= cw_annotation_here(annotations, CW_IS_VOLATILE) != NULL;
    shape->ignored = cw_annotation_here(annotations, CW_IS_IGNORED) != NULL;
    check_fit(builder, shape, type, annotations);
    if (count)
        set_control(shape, count);

    if (shape->ignored)
        give_up(shape, "it never travels", NULL, NULL);
    else if (shape->depth + 2 >= CW_MAX_DEPTH)
        give_up(shape, "it is nested too deeply", NULL, NULL);
    else
        build_kind(builder, shape, type, annotations);
}

CwShape *cw_shaping_build(const CwDeclaration *message, const GPtrArray *declarations, guint peer,
                          guint peer_count, GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GArray) none = cw_annotations_new();
    g_autoptr(CwShape) shape = cw_shape_new(CW_SHAPE_OPAQUE, NULL, peer_count);
    Builder builder = { .declarations = declarations, .peer = peer, .open = open };

    shape->path = g_strdup("");
    shape->owner = g_strdup(message->entry.first->name);
    shape->member = g_strdup("");
    shape->file = g_strdup(message->entry.file);
    shape->line = message->entry.line;
    build(&builder, shape, message->entry.first, none);
    if (builder.error) {
        g_propagate_error(error, builder.error);
        return NULL;
    }
    return g_steal_pointer(&shape);
}
