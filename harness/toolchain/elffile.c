#include "toolchain/elffile.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

static GStrv split_run_path(const char *list, const char *path)
{
    g_autofree char *origin = g_path_get_dirname(path);
    g_autoptr(GString) text = g_string_new(list);

    g_string_replace(text, "${ORIGIN}", origin, 0);
    g_string_replace(text, "$ORIGIN", origin, 0);
    return g_strsplit(text->str, ":", -1);
}

static void read_dynamic(CwElfFile *binary, Elf *elf, Elf_Scn *section, size_t strings,
                         const char *path)
{
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Dyn entry;

    for (int i = 0; gelf_getdyn(data, i, &entry) != NULL; i++) {
        if (entry.d_tag != DT_NEEDED && entry.d_tag != DT_RUNPATH && entry.d_tag != DT_RPATH)
            continue;

        const char *text = elf_strptr(elf, strings, entry.d_un.d_val);
        if (text == NULL)
            continue;
        if (entry.d_tag == DT_NEEDED) {
            g_ptr_array_add(binary->needed, g_strdup(text));
        } else {
            g_strfreev(binary->run_path);
            binary->run_path = split_run_path(text, path);
        }
    }
}

static char *read_loader(Elf *elf)
{
    GElf_Phdr segment;

    for (int i = 0; gelf_getphdr(elf, i, &segment) != NULL; i++) {
        if (segment.p_type != PT_INTERP)
            continue;

        const Elf_Data *data =
            elf_getdata_rawchunk(elf, (int64_t)segment.p_offset, segment.p_filesz, ELF_T_BYTE);
        return data == NULL ? NULL : g_strndup(data->d_buf, data->d_size);
    }
    return NULL;
}

static CwElfFile *describe(Elf *elf, const char *path)
{
    GElf_Ehdr header;

    if (gelf_getehdr(elf, &header) == NULL)
        return NULL;

    CwElfFile *binary = g_new0(CwElfFile, 1);
    binary->machine =
        cw_machine_from_elf(header.e_machine, header.e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32,
                            header.e_ident[EI_DATA] == ELFDATA2MSB);
    binary->loader = read_loader(elf);
    binary->needed = g_ptr_array_new_with_free_func(g_free);
    binary->run_path = g_new0(char *, 1);
    for (Elf_Scn *section = elf_nextscn(elf, NULL); section != NULL;
         section = elf_nextscn(elf, section)) {
        GElf_Shdr about;

        if (gelf_getshdr(section, &about) != NULL && about.sh_type == SHT_DYNAMIC)
            read_dynamic(binary, elf, section, about.sh_link, path);
    }
    return binary;
}

static CwElfFile *describe_archive(int fd, Elf *archive, const char *path)
{
    CwElfFile *binary = NULL;

    for (Elf_Cmd command = ELF_C_READ_MMAP; binary == NULL && command != ELF_C_NULL;) {
        Elf *member = elf_begin(fd, command, archive);

        binary = describe(member, path);
        command = elf_next(member);
        elf_end(member);
    }
    return binary;
}

CwElfFile *cw_elf_file_read(const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0) {
        cw_fail(error, CW_ERROR_CODEC, "cannot open %s: %s", path, g_strerror(errno));
        return NULL;
    }
    elf_version(EV_CURRENT);

    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    CwElfFile *binary =
        elf_kind(elf) == ELF_K_AR ? describe_archive(fd, elf, path) : describe(elf, path);
    elf_end(elf);
    close(fd);
    if (binary == NULL)
        cw_fail(error, CW_ERROR_CODEC, "%s is not an ELF file", path);
    return binary;
}

void cw_elf_file_free(CwElfFile *binary)
{
    g_free(binary->loader);
    g_ptr_array_unref(binary->needed);
    g_strfreev(binary->run_path);
    g_free(binary);
}

static gpointer read_host_machine(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(CwElfFile) self = cw_elf_file_read("/proc/self/exe", NULL);

    return self == NULL ? NULL : (gpointer)self->machine;
}

const CwMachine *cw_elf_file_host_machine(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, read_host_machine, NULL);
}
