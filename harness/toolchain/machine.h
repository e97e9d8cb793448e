/* Processor architectures, as ELF headers, Meson and qemu name them. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const char *cpu_family; /* Meson's */
    const char *emulator;   /* qemu-user's program */
    guint16 elf_machine;
    guint8 bits;
    gboolean big_endian;
} CwMachine;

/* Each returns a static entry, so that pointers can be compared, or NULL for an unknown one. */
const CwMachine *cw_machine_from_elf(guint16 elf_machine, guint8 bits, gboolean big_endian);
const CwMachine *cw_machine_from_family(const char *cpu_family, gboolean big_endian);
const CwMachine *cw_machine_from_emulator(const char *program);
