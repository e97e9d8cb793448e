#include "type/binary.h"

#include "base/error.h"
#include "type/dwarf.h"

#include <dwarf.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

struct CwBinary {
    int file;
    Elf *elf;
    Dwarf *debug;
    CwDwarf *dwarf;
};

CwBinary *cw_binary_open(const char *path, GError **error)
{
    g_autoptr(CwBinary) binary = g_new0(CwBinary, 1);

    elf_version(EV_CURRENT);
    binary->file = open(path, O_RDONLY | O_CLOEXEC);
    if (binary->file < 0) {
        cw_fail(error, CW_ERROR_MACHINE, "cannot open %s: %s", path, g_strerror(errno));
        return NULL;
    }
    binary->elf = elf_begin(binary->file, ELF_C_READ_MMAP, NULL);
    binary->debug = binary->elf ? dwarf_begin_elf(binary->elf, DWARF_C_READ, NULL) : NULL;
    if (!binary->debug) {
        cw_fail(error, CW_ERROR_CODEC,
                "%s has no debug information: %s\nhint: build it with -g, and do not strip it",
                path, dwarf_errmsg(-1));
        return NULL;
    }
    binary->dwarf = cw_dwarf_new(cw_binary_is_big_endian(binary));
    return g_steal_pointer(&binary);
}

void cw_binary_free(CwBinary *binary)
{
    if (!binary)
        return;
    g_clear_pointer(&binary->dwarf, cw_dwarf_free);
    dwarf_end(binary->debug);
    elf_end(binary->elf);
    if (binary->file >= 0)
        close(binary->file);
    g_free(binary);
}

gboolean cw_binary_is_big_endian(const CwBinary *binary)
{
    return elf_getident(binary->elf, NULL)[EI_DATA] == ELFDATA2MSB;
}

typedef void (*Visit)(CwBinary *binary, Dwarf_Die *die, gpointer data);

static void visit_scope(CwBinary *binary, Dwarf_Die *scope, Visit visit, gpointer data)
{
    Dwarf_Die child;

    for (int end = dwarf_child(scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) == DW_TAG_namespace)
            visit_scope(binary, &child, visit, data);
        else
            visit(binary, &child, data);
    }
}

static void visit_units(CwBinary *binary, Visit visit, gpointer data)
{
    Dwarf_CU *unit = NULL;
    Dwarf_Die die;

    while (dwarf_get_units(binary->debug, unit, &unit, NULL, NULL, &die, NULL) == 0)
        visit_scope(binary, &die, visit, data);
}

static gboolean read_address(Dwarf_Die *die, guint64 *address)
{
    Dwarf_Attribute location;
    Dwarf_Attribute indexed;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    Dwarf_Addr found = 0;

    if (!dwarf_attr(die, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &operations, &count) != 0 || count != 1)
        return FALSE;
    found = operations->number;
    if (operations->atom != DW_OP_addr &&
        (dwarf_getlocation_attr(&location, operations, &indexed) != 0 ||
         dwarf_formaddr(&indexed, &found) != 0))
        return FALSE;
    *address = found;
    return TRUE;
}

static void collect_entry(CwBinary *binary, Dwarf_Die *die, gpointer entries)
{
    const char *name = dwarf_tag(die) == DW_TAG_variable ? dwarf_diename(die) : NULL;
    CwEntry entry = { 0 };

    if (!name || !g_str_has_prefix(name, "cw_entry_") || !read_address(die, &entry.address))
        return;

    const GArray *members = cw_dwarf_type_of(binary->dwarf, die)->members;
    if (!members || members->len != 3)
        return;
    entry.serial = g_ascii_strtoull(strrchr(name, '_') + 1, NULL, 10);
    entry.first = g_array_index(members, CwMember, 1).type->target;
    entry.second = g_array_index(members, CwMember, 2).type->target;
    entry.file = cw_dwarf_place(binary->dwarf, die, &entry.line);
    g_array_append_val(entries, entry);
}

static gint by_address(gconstpointer left, gconstpointer right)
{
    guint64 first = ((const CwEntry *)left)->address;
    guint64 second = ((const CwEntry *)right)->address;

    return (first > second) - (first < second);
}

GArray *cw_binary_entries(CwBinary *binary)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(CwEntry));

    visit_units(binary, collect_entry, entries);
    g_array_sort(entries, by_address);
    return entries;
}

static void collect_type(CwBinary *binary, Dwarf_Die *die, gpointer types)
{
    int tag = dwarf_tag(die);

    if ((tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type ||
         tag == DW_TAG_typedef) &&
        !dwarf_hasattr(die, DW_AT_declaration))
        g_ptr_array_add(types, (gpointer)cw_dwarf_type(binary->dwarf, die));
}

GPtrArray *cw_binary_types(CwBinary *binary)
{
    GPtrArray *types = g_ptr_array_new();

    visit_units(binary, collect_type, types);
    return types;
}

GPtrArray *cw_binary_sources(CwBinary *binary)
{
    GPtrArray *sources = g_ptr_array_new();
    Dwarf_CU *unit = NULL;
    Dwarf_Die die;

    while (dwarf_get_units(binary->debug, unit, &unit, NULL, NULL, &die, NULL) == 0) {
        Dwarf_Files *files = NULL;
        size_t count = 0;

        if (dwarf_getsrcfiles(&die, &files, &count) != 0)
            continue;
        for (size_t i = 0; i < count; i++) {
            const char *file =
                cw_dwarf_absolute(binary->dwarf, &die, dwarf_filesrc(files, i, NULL, NULL));

            if (!g_ptr_array_find(sources, file, NULL))
                g_ptr_array_add(sources, (gpointer)file);
        }
    }
    return sources;
}

static guint64 load_address(const CwBinary *binary)
{
    GElf_Phdr header;

    for (int i = 0; gelf_getphdr(binary->elf, i, &header); i++)
        if (header.p_type == PT_LOAD)
            return header.p_vaddr;
    return 0;
}

/* The innermost function at `address`, inlined or not. */
static const char *function_at(Dwarf_Die *unit, guint64 address)
{
    Dwarf_Die *scopes = NULL;
    int count = dwarf_getscopes(unit, address, &scopes);
    const char *name = NULL;

    for (int i = 0; i < count && !name; i++) {
        int tag = dwarf_tag(&scopes[i]);

        if ((tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) &&
            !dwarf_hasattr_integrate(&scopes[i], DW_AT_artificial))
            name = dwarf_diename(&scopes[i]);
    }
    free(scopes);
    return name;
}

char *cw_binary_describe(CwBinary *binary, guint64 offset)
{
    guint64 address = load_address(binary) + offset;
    Dwarf_CU *unit = NULL;
    Dwarf_Die die;

    while (dwarf_get_units(binary->debug, unit, &unit, NULL, NULL, &die, NULL) == 0) {
        const char *function = dwarf_haspc(&die, address) > 0 ? function_at(&die, address) : NULL;
        Dwarf_Line *place = function ? dwarf_getsrc_die(&die, address) : NULL;
        int line = 0;

        if (!place || dwarf_lineno(place, &line) != 0)
            continue;
        /* The runner's own frames say nothing about the codec. */
        g_autofree char *folder = g_path_get_dirname(dwarf_linesrc(place, NULL, NULL));
        g_autofree char *file = g_path_get_basename(dwarf_linesrc(place, NULL, NULL));
        if (g_str_has_suffix(folder, "targets/runner"))
            return NULL;
        return g_strdup_printf("%s (%s:%d)", function, file, line);
    }
    return NULL;
}
