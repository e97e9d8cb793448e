#include "type/annotation.h"

#include <string.h>

GArray *cw_annotations_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(CwAnnotation));
}

static const char *after_index(const char *path)
{
    int depth = 0;

    path += strspn(path, " ");
    do {
        depth += (*path == '[') - (*path == ']');
    } while (*path != '\0' && (path++, depth > 0));
    return path + strspn(path, " ");
}

char *cw_annotation_next_name(const char **path)
{
    const char *at = *path + strspn(*path, " ");

    while (*at == '[')
        at = after_index(at);
    at += strspn(at, " .->");
    if (*at == '\0')
        return NULL;

    gsize length = strcspn(at, " .-[");
    *path = at + length + strspn(at + length, " ");
    return g_strndup(at, length);
}

GArray *cw_annotations_enter(const GArray *annotations, const GPtrArray *declarations,
                             const CwType *type, guint depth)
{
    GArray *entered = g_array_copy((GArray *)annotations);

    for (guint i = 0; i < declarations->len; i++) {
        const CwDeclaration *declaration = declarations->pdata[i];
        CwAnnotation subject = { declaration, CW_ROLE_SUBJECT, declaration->name, depth };
        CwAnnotation control = { declaration, CW_ROLE_CONTROL, declaration->other, depth };

        if (declaration->kind < CW_IS_COUNT || declaration->name[0] == '\0' ||
            !cw_type_same(declaration->entry.first, type))
            continue;
        g_array_append_val(entered, subject);
        if (declaration->kind == CW_IS_COUNT)
            g_array_append_val(entered, control);
    }
    return entered;
}

static gboolean declares(const CwType *type, const char *name)
{
    const GArray *members = cw_type_resolve(type)->members;

    for (guint i = 0; members && i < members->len; i++) {
        const CwMember *member = &g_array_index(members, CwMember, i);

        if (member->name ? g_str_equal(member->name, name) : declares(member->type, name))
            return TRUE;
    }
    return FALSE;
}

GArray *cw_annotations_for_member(const GArray *annotations, const CwMember *member)
{
    GArray *passed = cw_annotations_new();

    for (guint i = 0; i < annotations->len; i++) {
        CwAnnotation annotation = g_array_index(annotations, CwAnnotation, i);
        const char *rest = annotation.rest;
        g_autofree char *name = cw_annotation_next_name(&rest);

        if (!name ||
            !(member->name ? g_str_equal(member->name, name) : declares(member->type, name)))
            continue;
        if (member->name)
            annotation.rest = rest;
        g_array_append_val(passed, annotation);
    }
    return passed;
}

/* On an array, these can only mean each element. */
static gboolean is_about_numbers(const CwAnnotation *annotation)
{
    enum cw_declared kind = annotation->declaration->kind;

    return annotation->role == CW_ROLE_SUBJECT &&
           (kind == CW_IS_CONSTANTS || kind == CW_IS_NETWORK_ORDER || kind == CW_IS_HOST_ORDER);
}

GArray *cw_annotations_for_element(const GArray *annotations)
{
    GArray *passed = cw_annotations_new();

    for (guint i = 0; i < annotations->len; i++) {
        CwAnnotation annotation = g_array_index(annotations, CwAnnotation, i);

        if (annotation.rest[0] == '[') {
            annotation.rest = after_index(annotation.rest);
        } else if (annotation.rest[0] == '\0' && annotation.declaration->kind == CW_IS_LIST &&
                   annotation.role == CW_ROLE_SUBJECT) {
            annotation.role = CW_ROLE_LINK;
            annotation.rest = annotation.declaration->other;
        } else if (annotation.rest[0] == '\0' && !is_about_numbers(&annotation)) {
            continue;
        }
        g_array_append_val(passed, annotation);
    }
    return passed;
}

const CwAnnotation *cw_annotation_here(const GArray *annotations, enum cw_declared kind)
{
    for (guint i = 0; i < annotations->len; i++) {
        const CwAnnotation *annotation = &g_array_index(annotations, CwAnnotation, i);

        if (annotation->role == CW_ROLE_SUBJECT && annotation->rest[0] == '\0' &&
            annotation->declaration->kind == kind)
            return annotation;
    }
    return NULL;
}

gboolean cw_annotations_mark_link(const GArray *annotations)
{
    for (guint i = 0; i < annotations->len; i++) {
        const CwAnnotation *annotation = &g_array_index(annotations, CwAnnotation, i);

        if (annotation->role == CW_ROLE_LINK && annotation->rest[0] == '\0')
            return TRUE;
    }
    return FALSE;
}
