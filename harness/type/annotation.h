/* Annotations on their way from the type that they name down to the member that they are about. */
#pragma once

#include "type/declaration.h"

typedef enum {
    CW_ROLE_SUBJECT, /* the member itself */
    CW_ROLE_CONTROL, /* its count or tag */
    CW_ROLE_LINK,    /* the link in a list's element */
} CwRole;

typedef struct {
    const CwDeclaration *declaration;
    CwRole role;
    const char *rest;   /* what is left of the path: "b[0].c", "[0]", or "" on arrival */
    guint anchor_depth; /* of the struct that the path starts at */
} CwAnnotation;

/* Each of these returns a new array of CwAnnotation. */
GArray *cw_annotations_new(void);

/* Those still under way, and those of `declarations` that start at `type`. */
GArray *cw_annotations_enter(const GArray *annotations, const GPtrArray *declarations,
                             const CwType *type, guint depth);

/* Those that go on into a member. */
GArray *cw_annotations_for_member(const GArray *annotations, const CwMember *member);

/* Those that go on into an array's element or a pointer's target. */
GArray *cw_annotations_for_element(const GArray *annotations);

/* The annotation of this kind that has arrived, or NULL. */
const CwAnnotation *cw_annotation_here(const GArray *annotations, enum cw_declared kind);
gboolean cw_annotations_mark_link(const GArray *annotations);

/* Takes the first name off a path; NULL if none is left. */
char *cw_annotation_next_name(const char **path);
