/* Turns DWARF's entries into types, each once. */
#pragma once

#include "type/type.h"

#include <elfutils/libdw.h>

typedef struct CwDwarf CwDwarf;

CwDwarf *cw_dwarf_new(gboolean big_endian);
void cw_dwarf_free(CwDwarf *dwarf);

/* The type that `die` describes, and the type that it has. Both live as long as `dwarf`. */
const CwType *cw_dwarf_type(CwDwarf *dwarf, Dwarf_Die *die);
const CwType *cw_dwarf_type_of(CwDwarf *dwarf, Dwarf_Die *die);

/* The absolute name of a file that `die`'s unit mentions. */
const char *cw_dwarf_absolute(CwDwarf *dwarf, Dwarf_Die *die, const char *file);

/* Where `die` is declared; NULL if that is not known. */
const char *cw_dwarf_place(CwDwarf *dwarf, Dwarf_Die *die, guint *line);
