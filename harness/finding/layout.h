/* One struct as each group of targets lays it out. Plain data that owns all it points to. */
#pragma once

#include <glib.h>

/* Where a member lies, in bits from the start of the struct. */
typedef struct {
    gboolean present;
    guint64 offset, size;
    guint64 hole; /* unused bits that follow it */
} CwLayoutSlot;

/* Targets with equal layouts. */
typedef struct {
    GStrv targets;
    guint64 size;  /* of the struct, in bytes */
    GArray *slots; /* of CwLayoutSlot, one for each of the layout's members */
} CwLayoutGroup;

typedef struct {
    char *type;         /* "struct job" */
    const char *name;   /* within `type`, "job": what findings call their message */
    GPtrArray *members; /* of member paths */
    GPtrArray *groups;  /* of CwLayoutGroup */
} CwLayout;

CwLayout *cw_layout_new(const char *type);
void cw_layout_free(CwLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwLayout, cw_layout_free)

/* Appends a group with no targets and no slots, which the layout owns. */
CwLayoutGroup *cw_layout_add_group(CwLayout *layout);
