#include "type/dwarf.h"

#include <dwarf.h>

struct CwDwarf {
    gboolean big_endian;
    GHashTable *types; /* by the address of their entry */
    GPtrArray *owned;
    GStringChunk *texts;
    GArray *waiting; /* of Dwarf_Die: structs whose members are yet to be read */
    guint depth;
};

static const CwType void_type = { .kind = CW_TYPE_VOID, .name = "void" };

static void free_type(gpointer data)
{
    CwType *type = data;

    g_clear_pointer(&type->members, g_array_unref);
    g_clear_pointer(&type->enumerators, g_array_unref);
    g_free(type);
}

CwDwarf *cw_dwarf_new(gboolean big_endian)
{
    CwDwarf *dwarf = g_new0(CwDwarf, 1);

    dwarf->big_endian = big_endian;
    dwarf->types = g_hash_table_new(NULL, NULL);
    dwarf->owned = g_ptr_array_new_with_free_func(free_type);
    dwarf->texts = g_string_chunk_new(4096);
    dwarf->waiting = g_array_new(FALSE, FALSE, sizeof(Dwarf_Die));
    return dwarf;
}

void cw_dwarf_free(CwDwarf *dwarf)
{
    g_hash_table_unref(dwarf->types);
    g_ptr_array_unref(dwarf->owned);
    g_string_chunk_free(dwarf->texts);
    g_array_unref(dwarf->waiting);
    g_free(dwarf);
}

static const char *keep(CwDwarf *dwarf, char *text)
{
    const char *kept = g_string_chunk_insert_const(dwarf->texts, text);

    g_free(text);
    return kept;
}

static gboolean read_number(Dwarf_Die *die, unsigned name, guint64 *number)
{
    Dwarf_Attribute attribute;
    Dwarf_Word word = 0;

    if (!dwarf_attr_integrate(die, name, &attribute) || dwarf_formudata(&attribute, &word) != 0)
        return FALSE;
    *number = word;
    return TRUE;
}

static guint64 number_or_zero(Dwarf_Die *die, unsigned name)
{
    guint64 number = 0;

    read_number(die, name, &number);
    return number;
}

const char *cw_dwarf_absolute(CwDwarf *dwarf, Dwarf_Die *die, const char *file)
{
    Dwarf_Die unit;
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(
        dwarf_attr(dwarf_diecu(die, &unit, NULL, NULL), DW_AT_comp_dir, &attribute));

    return keep(dwarf, g_canonicalize_filename(file, folder && folder[0] == '/' ? folder : NULL));
}

const char *cw_dwarf_place(CwDwarf *dwarf, Dwarf_Die *die, guint *line)
{
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    guint64 index = 0;

    /* dwarf_decl_file() takes file 0 for none, but in DWARF 5 it is the unit's own. */
    *line = (guint)number_or_zero(die, DW_AT_decl_line);
    if (!read_number(die, DW_AT_decl_file, &index) ||
        dwarf_getsrcfiles(dwarf_diecu(die, &unit, NULL, NULL), &files, NULL) != 0)
        return NULL;

    const char *file = dwarf_filesrc(files, index, NULL, NULL);
    return file ? cw_dwarf_absolute(dwarf, die, file) : NULL;
}

const CwType *cw_dwarf_type_of(CwDwarf *dwarf, Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Dwarf_Die target;

    if (!dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), &target))
        return &void_type;
    return cw_dwarf_type(dwarf, &target);
}

static CwType *add_type(CwDwarf *dwarf, CwTypeKind kind)
{
    CwType *type = g_new0(CwType, 1);

    type->kind = kind;
    g_ptr_array_add(dwarf->owned, type);
    return type;
}

/* gcc spells these as nobody writes them. */
static const char *usual_name(const char *name)
{
    static const char *const names[][2] = {
        { "short int", "short" },         { "short unsigned int", "unsigned short" },
        { "long int", "long" },           { "long unsigned int", "unsigned long" },
        { "long long int", "long long" }, { "long long unsigned int", "unsigned long long" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(name, names[i][0]))
            return names[i][1];
    return name;
}

static void read_base(CwType *type, Dwarf_Die *die)
{
    guint64 encoding = number_or_zero(die, DW_AT_encoding);
    gboolean whole = encoding == DW_ATE_signed || encoding == DW_ATE_unsigned ||
                     encoding == DW_ATE_signed_char || encoding == DW_ATE_unsigned_char ||
                     encoding == DW_ATE_UTF;

    type->name = usual_name(type->name);
    type->is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    if (g_str_equal(type->name, "char"))
        type->kind = CW_TYPE_CHAR;
    else if (encoding == DW_ATE_boolean)
        type->kind = CW_TYPE_BOOL;
    else if (whole && type->size <= sizeof(guint64))
        type->kind = CW_TYPE_INTEGER;
    else if (encoding == DW_ATE_float &&
             (type->size == 4 || type->size == 8 || g_str_equal(type->name, "long double")))
        type->kind = CW_TYPE_REAL;
}

static void read_enum(CwDwarf *dwarf, CwType *type, Dwarf_Die *die)
{
    Dwarf_Die child;

    type->kind = CW_TYPE_ENUM;
    type->is_signed = cw_type_resolve(cw_dwarf_type_of(dwarf, die))->is_signed;
    type->enumerators = g_array_new(FALSE, FALSE, sizeof(CwEnumerator));
    for (int end = dwarf_child(die, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        CwEnumerator enumerator = { dwarf_diename(&child),
                                    number_or_zero(&child, DW_AT_const_value) };

        if (dwarf_tag(&child) == DW_TAG_enumerator && enumerator.name)
            g_array_append_val(type->enumerators, enumerator);
    }
}

/* Before DWARF 5, a bit-field's offset counts from the top of its unit, and may be negative. */
static guint64 member_bit_offset(const CwDwarf *dwarf, Dwarf_Die *die, const CwMember *member)
{
    guint64 offset = 0;
    guint64 from_top = 0;

    if (read_number(die, DW_AT_data_bit_offset, &offset))
        return offset;
    offset = number_or_zero(die, DW_AT_data_member_location) * 8;
    if (!read_number(die, DW_AT_bit_offset, &from_top))
        return offset;
    if (dwarf->big_endian)
        return offset + from_top;

    guint64 unit = cw_type_resolve(member->type)->size;
    read_number(die, DW_AT_byte_size, &unit);
    return offset + unit * 8 - from_top - member->bit_size;
}

static void read_members(CwDwarf *dwarf, CwType *type, Dwarf_Die *die)
{
    Dwarf_Die child;

    type->incomplete = dwarf_hasattr(die, DW_AT_declaration);
    type->members = g_array_new(FALSE, FALSE, sizeof(CwMember));
    for (int end = dwarf_child(die, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);

        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
            dwarf_hasattr(&child, DW_AT_declaration) || dwarf_hasattr(&child, DW_AT_artificial) ||
            dwarf_hasattr(&child, DW_AT_virtuality))
            continue;

        CwMember member = { .name = dwarf_diename(&child),
                            .type = cw_dwarf_type_of(dwarf, &child),
                            .bit_size = (guint)number_or_zero(&child, DW_AT_bit_size) };
        member.bit_offset = member_bit_offset(dwarf, &child, &member);
        member.file = cw_dwarf_place(dwarf, &child, &member.line);
        if (member.name || member.bit_size == 0)
            g_array_append_val(type->members, member);
    }
}

/* Makes `type` the dimension at `range`, and new types of the dimensions after it. */
static void read_dimensions(CwDwarf *dwarf, CwType *type, Dwarf_Die *range, const CwType *element)
{
    Dwarf_Die next;
    guint64 last = 0;

    type->kind = CW_TYPE_ARRAY;
    if (!read_number(range, DW_AT_count, &type->length) &&
        read_number(range, DW_AT_upper_bound, &last) && last < G_MAXUINT32)
        type->length = last + 1;
    type->incomplete = type->length == 0;
    type->target = element;
    if (dwarf_siblingof(range, &next) == 0) {
        CwType *inner = add_type(dwarf, CW_TYPE_ARRAY);

        read_dimensions(dwarf, inner, &next, element);
        type->target = inner;
    }
    type->size = type->length * cw_type_resolve(type->target)->size;

    const char *name = type->target->name;
    int stem = (int)strcspn(name, "[");
    g_autofree char *length =
        type->incomplete ? g_strdup("") : g_strdup_printf("%" G_GUINT64_FORMAT, type->length);
    type->name = keep(dwarf, g_strdup_printf("%.*s[%s]%s", stem, name, length, name + stem));
}

static void read_pointer(CwDwarf *dwarf, CwType *type, Dwarf_Die *die)
{
    Dwarf_Die unit;
    guint8 address_size = 0;

    dwarf_diecu(die, &unit, &address_size, NULL);
    type->kind = CW_TYPE_POINTER;
    type->size = address_size;
    type->target = cw_dwarf_type_of(dwarf, die);
    type->name =
        keep(dwarf, g_strconcat(type->target->name,
                                g_str_has_suffix(type->target->name, "*") ? "*" : " *", NULL));
}

static const char *tagged_name(CwDwarf *dwarf, const char *keyword, Dwarf_Die *die)
{
    return keep(dwarf,
                g_strconcat(keyword, dwarf_diename(die) ? dwarf_diename(die) : "{...}", NULL));
}

/*
 * A struct that leads back to itself meets pointers and typedefs that are still being read. So
 * members wait in a queue until everything that names the struct is whole.
 */
static void read_type(CwDwarf *dwarf, CwType *type, Dwarf_Die *die)
{
    Dwarf_Die child;

    switch (dwarf_tag(die)) {
    case DW_TAG_base_type:
        read_base(type, die);
        break;
    case DW_TAG_enumeration_type:
        type->name = tagged_name(dwarf, "enum ", die);
        read_enum(dwarf, type, die);
        break;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        type->kind = dwarf_tag(die) == DW_TAG_union_type ? CW_TYPE_UNION : CW_TYPE_STRUCT;
        type->name = tagged_name(dwarf, type->kind == CW_TYPE_UNION ? "union " : "struct ", die);
        g_array_append_val(dwarf->waiting, *die);
        break;
    case DW_TAG_typedef:
        type->kind = CW_TYPE_TYPEDEF;
        type->target = cw_dwarf_type_of(dwarf, die);
        type->size = type->target->size;
        break;
    case DW_TAG_pointer_type:
        read_pointer(dwarf, type, die);
        break;
    case DW_TAG_array_type:
        if (dwarf_child(die, &child) == 0)
            read_dimensions(dwarf, type, &child, cw_dwarf_type_of(dwarf, die));
        break;
    case DW_TAG_subroutine_type:
        type->name = "function";
        break;
    default:
        break;
    }
}

static void finish_waiting(CwDwarf *dwarf)
{
    for (guint i = 0; i < dwarf->waiting->len; i++) {
        Dwarf_Die die = g_array_index(dwarf->waiting, Dwarf_Die, i);

        read_members(dwarf, g_hash_table_lookup(dwarf->types, die.addr), &die);
    }
    g_array_set_size(dwarf->waiting, 0);
}

const CwType *cw_dwarf_type(CwDwarf *dwarf, Dwarf_Die *die)
{
    int tag = dwarf_tag(die);
    CwType *type = g_hash_table_lookup(dwarf->types, die->addr);
    Dwarf_Attribute attribute;
    Dwarf_Die elsewhere;

    if (type)
        return type;
    if (tag == DW_TAG_const_type || tag == DW_TAG_volatile_type || tag == DW_TAG_restrict_type ||
        tag == DW_TAG_atomic_type)
        return cw_dwarf_type_of(dwarf, die);
    if (dwarf_formref_die(dwarf_attr(die, DW_AT_signature, &attribute), &elsewhere))
        return cw_dwarf_type(dwarf, &elsewhere);

    type = add_type(dwarf, CW_TYPE_OTHER);
    type->name = dwarf_diename(die) ? dwarf_diename(die) : "an unnamed type";
    type->size = number_or_zero(die, DW_AT_byte_size);
    type->file = cw_dwarf_place(dwarf, die, &type->line);
    type->unit = dwarf_dieoffset(die) - dwarf_cuoffset(die);
    g_hash_table_insert(dwarf->types, die->addr, type);

    dwarf->depth++;
    read_type(dwarf, type, die);
    if (dwarf->depth == 1)
        finish_waiting(dwarf);
    dwarf->depth--;
    return type;
}
