/* What an ELF file's headers say about where it runs and what it loads. */
#pragma once

#include "toolchain/machine.h"

typedef struct {
    const CwMachine *machine; /* NULL for one that crosswire does not know */
    char *loader;             /* the program interpreter, or NULL */
    GPtrArray *needed;        /* the names of its shared libraries */
    GStrv run_path;           /* where it looks for them, with $ORIGIN replaced */
} CwElfFile;

/* Reads a program, a shared library, an object, or an archive's first object. */
CwElfFile *cw_elf_file_read(const char *path, GError **error);
void cw_elf_file_free(CwElfFile *binary);

/* The machine that crosswire itself runs on, or NULL if it is an unknown one. */
const CwMachine *cw_elf_file_host_machine(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwElfFile, cw_elf_file_free)
