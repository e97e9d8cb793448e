#include "type/leaf.h"

static const struct {
    const char *name;
    enum cw_address_form form;
} address_types[] = {
    { "struct sockaddr", CW_ADDRESS_ANY },     { "struct sockaddr_storage", CW_ADDRESS_ANY },
    { "struct sockaddr_in", CW_ADDRESS_INET }, { "struct sockaddr_in6", CW_ADDRESS_INET6 },
    { "struct sockaddr_un", CW_ADDRESS_UNIX },
};

enum { ANY_ADDRESS_SIZE = 128 };

static gboolean is_address(const CwType *type, enum cw_address_form *form)
{
    for (gsize i = 0; i < G_N_ELEMENTS(address_types); i++) {
        if (!type->incomplete && g_str_equal(type->name, address_types[i].name)) {
            *form = address_types[i].form;
            return TRUE;
        }
    }
    if (type->kind != CW_TYPE_UNION || type->members->len == 0)
        return FALSE;

    /* A union of addresses is the usual way to hold any of them. */
    for (guint i = 0; i < type->members->len; i++)
        if (!is_address(cw_type_resolve(g_array_index(type->members, CwMember, i).type), form))
            return FALSE;
    *form = CW_ADDRESS_ANY;
    return TRUE;
}

static gboolean named_any(const CwType *type, const char *const *names)
{
    while (*names && !cw_type_is_named(type, *names))
        names++;
    return *names != NULL;
}

static CwMemoryOrder memory_order(const CwType *type, const GArray *annotations)
{
    static const char *const big[] = {
        "__be16", "__be32", "__be64", "in_addr_t", "in_port_t", NULL
    };
    static const char *const little[] = { "__le16", "__le32", "__le64", NULL };

    if (cw_annotation_here(annotations, CW_IS_HOST_ORDER))
        return CW_ORDER_HOST;
    if (cw_annotation_here(annotations, CW_IS_NETWORK_ORDER) || named_any(type, big))
        return CW_ORDER_BIG;
    return named_any(type, little) ? CW_ORDER_LITTLE : CW_ORDER_HOST;
}

static void set_enumerators(CwShape *shape, CwPlacement *placement, const GArray *enumerators)
{
    shape->flavour = CW_FLAVOUR_ENUM;
    shape->constants = g_new0(char *, enumerators->len + 1);
    placement->values = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint i = 0; i < enumerators->len; i++) {
        const CwEnumerator *enumerator = &g_array_index(enumerators, CwEnumerator, i);

        shape->constants[i] = g_strdup(enumerator->name);
        g_array_append_val(placement->values, enumerator->value);
    }
}

void cw_leaf_set_constants(CwShape *shape, guint peer, const CwDeclaration *constants)
{
    CwPlacement *placement = &shape->placements[peer];

    g_strfreev(shape->constants);
    shape->constants = g_strdupv(constants->spellings);
    if (shape->kind != CW_SHAPE_INTEGER) {
        shape->choices = g_ptr_array_ref(constants->values);
        return;
    }
    shape->by_place = TRUE;
    g_clear_pointer(&placement->values, g_array_unref);
    placement->values = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint i = 0; i < constants->values->len; i++) {
        const CwValue *value = constants->values->pdata[i];
        guint64 number = cw_shape_held(shape, peer, value->bits);

        g_array_append_val(placement->values, number);
    }
}

static void shape_number(CwShape *shape, guint peer, const CwType *type, const GArray *annotations)
{
    const CwType *resolved = cw_type_resolve(type);
    CwPlacement *placement = &shape->placements[peer];
    const CwAnnotation *constants = cw_annotation_here(annotations, CW_IS_CONSTANTS);

    shape->kind = resolved->kind == CW_TYPE_REAL ? CW_SHAPE_REAL : CW_SHAPE_INTEGER;
    placement->is_signed = resolved->is_signed && resolved->kind != CW_TYPE_CHAR;
    shape->is_signed = placement->is_signed;
    shape->bits = cw_shape_bits_on(shape, peer);
    if (shape->kind == CW_SHAPE_INTEGER && placement->bit_size == 0)
        shape->order = memory_order(type, annotations);
    if (resolved->kind == CW_TYPE_BOOL)
        shape->flavour = CW_FLAVOUR_BOOL;
    if (resolved->kind == CW_TYPE_CHAR)
        shape->flavour = CW_FLAVOUR_CHAR;
    if (resolved->kind == CW_TYPE_ENUM && resolved->enumerators->len > 0)
        set_enumerators(shape, placement, resolved->enumerators);
    if (constants)
        cw_leaf_set_constants(shape, peer, constants->declaration);
}

gboolean cw_leaf_shape(CwShape *shape, guint peer, const CwType *type, const GArray *annotations)
{
    const CwType *resolved = cw_type_resolve(type);
    CwPlacement *placement = &shape->placements[peer];

    if (resolved->kind >= CW_TYPE_INTEGER && resolved->kind <= CW_TYPE_REAL) {
        shape_number(shape, peer, type, annotations);
    } else if (is_address(resolved, &shape->form)) {
        shape->kind = CW_SHAPE_ADDRESS;
        if (shape->form == CW_ADDRESS_ANY && shape->parent &&
            shape->parent->kind == CW_SHAPE_POINTER)
            placement->size = MAX(placement->size, ANY_ADDRESS_SIZE);
    } else if (g_str_equal(resolved->name, "struct in_addr") ||
               g_str_equal(resolved->name, "struct in6_addr")) {
        shape->kind = CW_SHAPE_BYTES;
        shape->flavour = CW_FLAVOUR_IP;
        shape->length = placement->length = resolved->size;
        placement->stride = 1;
    } else {
        return FALSE;
    }
    return TRUE;
}
