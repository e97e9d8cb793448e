/* An ELF program or object, and the types in its debug information. */
#pragma once

#include "type/type.h"

typedef struct CwBinary CwBinary;

/* What one macro of crosswire.h points to. */
typedef struct {
    const CwType *first, *second;
    const char *file;
    guint line;
    guint64 serial; /* rises through a source file */
    guint64 address;
} CwEntry;

/* All that a binary returns, types and texts too, lives as long as it does. */
CwBinary *cw_binary_open(const char *path, GError **error);
void cw_binary_free(CwBinary *binary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBinary, cw_binary_free)

gboolean cw_binary_is_big_endian(const CwBinary *binary);

/* The CwEntry of each macro, in the order in which the runner meets them. Free the array. */
GArray *cw_binary_entries(CwBinary *binary);

/* Every complete struct and union and every typedef at file or namespace scope. Free the array. */
GPtrArray *cw_binary_types(CwBinary *binary);

/* The files that the program's own code came from, headers too. Free the array. */
GPtrArray *cw_binary_sources(CwBinary *binary);

/* "get_u64 (proto.c:41)" for code `offset` bytes into the loaded program, or NULL. */
char *cw_binary_describe(CwBinary *binary, guint64 offset);
