/* A struct's members, matched by name over the editions of a catalog. */
#pragma once

#include "engine/catalog.h"

/* A member in one edition. Positions are bits from the start of its struct, as DWARF counts. */
typedef struct {
    const CwType *type; /* as declared; NULL where the edition lacks the member */
    const char *file;   /* of its declaration */
    guint line;
    gboolean is_bit_field;
    guint64 offset, size;
    guint64 previous_end; /* of the members before it */
    guint64 hole;         /* unused bits after it */
    guint64 run_start;    /* of a bit-field: the byte in which its run of bit-fields begins */
    guint64 lowest_bit;   /* counted up from bit 0 of byte 0 on every target */
    guint64 base;         /* where its struct starts within the outermost */
} CwSpot;

typedef struct CwOutline CwOutline;
struct CwOutline {
    const CwOutline *parent;
    char *path;          /* "stamp.tv_sec"; "" for the outermost struct */
    const char *name;    /* NULL for that, and for an anonymous member */
    CwSpot *spots;       /* one for each edition */
    GPtrArray *children; /* of CwOutline: its members, or those of an array's first element */
};

/* NULL if the type has too many members to list. */
CwOutline *cw_outline_new(const CwCatalog *catalog, const char *type);
void cw_outline_free(CwOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwOutline, cw_outline_free)

/* The type behind any typedefs and arrays. */
const CwType *cw_outline_element(const CwType *type);

/* The outline as a table, with editions of equal layouts in one group. */
CwLayout *cw_outline_layout(const CwOutline *outline, const CwCatalog *catalog, const char *type);
