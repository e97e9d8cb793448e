/* What one macro of crosswire.h says on one peer: the runner's account, and the types it names. */
#pragma once

#include "crosswire-private.h"
#include "type/binary.h"
#include "value/value.h"

typedef struct {
    enum cw_declared kind;
    guint index; /* among the peer's declarations */
    char *name;  /* of a message, or a member's path */
    char *other; /* the path of its count, tag or link */
    gboolean has_number;
    gint64 number;
    gboolean has_first, has_second; /* encode and decode; get and set */
    gboolean in_bytes;
    GStrv spellings;   /* of the values */
    GPtrArray *values; /* of CwValue */
    CwEntry entry;
} CwDeclaration;

void cw_declaration_free(CwDeclaration *declaration);

/* Splits the text of a macro's arguments at its outer commas. */
GStrv cw_declaration_split(const char *arguments);

/* Fails with the declaration's file and line in front. */
gboolean cw_declaration_fail(const CwDeclaration *declaration, GError **error, const char *format,
                             ...) G_GNUC_PRINTF(3, 4);
