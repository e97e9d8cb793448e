#include "toolchain/machine.h"

#include <elf.h>
#include <string.h>

static const CwMachine machines[] = {
    { "x86_64", "x86_64", "qemu-x86_64", EM_X86_64, 64, FALSE },
    { "i686", "x86", "qemu-i386", EM_386, 32, FALSE },
    { "arm", "arm", "qemu-arm", EM_ARM, 32, FALSE },
    { "armeb", "arm", "qemu-armeb", EM_ARM, 32, TRUE },
    { "aarch64", "aarch64", "qemu-aarch64", EM_AARCH64, 64, FALSE },
    { "aarch64_be", "aarch64", "qemu-aarch64_be", EM_AARCH64, 64, TRUE },
    { "ppc", "ppc", "qemu-ppc", EM_PPC, 32, TRUE },
    { "ppc64", "ppc64", "qemu-ppc64", EM_PPC64, 64, TRUE },
    { "ppc64le", "ppc64", "qemu-ppc64le", EM_PPC64, 64, FALSE },
    { "s390x", "s390x", "qemu-s390x", EM_S390, 64, TRUE },
    { "mips", "mips", "qemu-mips", EM_MIPS, 32, TRUE },
    { "mipsel", "mips", "qemu-mipsel", EM_MIPS, 32, FALSE },
    { "mips64", "mips64", "qemu-mips64", EM_MIPS, 64, TRUE },
    { "mips64el", "mips64", "qemu-mips64el", EM_MIPS, 64, FALSE },
    { "riscv32", "riscv32", "qemu-riscv32", EM_RISCV, 32, FALSE },
    { "riscv64", "riscv64", "qemu-riscv64", EM_RISCV, 64, FALSE },
    { "sparc64", "sparc64", "qemu-sparc64", EM_SPARCV9, 64, TRUE },
    { "m68k", "m68k", "qemu-m68k", EM_68K, 32, TRUE },
    { "hppa", "parisc", "qemu-hppa", EM_PARISC, 32, TRUE },
    { "sh4", "sh4", "qemu-sh4", EM_SH, 32, FALSE },
    { "alpha", "alpha", "qemu-alpha", EM_ALPHA, 64, FALSE },
};

const CwMachine *cw_machine_from_elf(guint16 elf_machine, guint8 bits, gboolean big_endian)
{
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        if (machines[i].elf_machine == elf_machine && machines[i].bits == bits &&
            machines[i].big_endian == big_endian)
            return &machines[i];
    }
    return NULL;
}

const CwMachine *cw_machine_from_family(const char *cpu_family, gboolean big_endian)
{
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        if (g_str_equal(machines[i].cpu_family, cpu_family) && machines[i].big_endian == big_endian)
            return &machines[i];
    }
    return NULL;
}

const CwMachine *cw_machine_from_emulator(const char *program)
{
    g_autofree char *name = g_path_get_basename(program);

    if (g_str_has_suffix(name, "-static"))
        *strrchr(name, '-') = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        if (g_str_equal(machines[i].emulator, name))
            return &machines[i];
    }
    return NULL;
}
