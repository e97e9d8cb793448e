#include "type/type.h"

const CwType *cw_type_resolve(const CwType *type)
{
    while (type->kind == CW_TYPE_TYPEDEF)
        type = type->target;
    return type;
}

gboolean cw_type_is_named(const CwType *type, const char *name)
{
    while (!g_str_equal(type->name, name)) {
        if (type->kind != CW_TYPE_TYPEDEF)
            return FALSE;
        type = type->target;
    }
    return TRUE;
}

gboolean cw_type_same(const CwType *left, const CwType *right)
{
    left = cw_type_resolve(left);
    right = cw_type_resolve(right);
    if (left == right)
        return TRUE;
    return left->unit != right->unit && left->kind == right->kind && left->size == right->size &&
           left->line == right->line && g_str_equal(left->name, right->name);
}

static void add_members(GArray *members, const CwType *type, guint64 bit_offset)
{
    for (guint i = 0; type->members && i < type->members->len; i++) {
        CwMember member = g_array_index(type->members, CwMember, i);
        const CwType *inner = cw_type_resolve(member.type);

        member.bit_offset += bit_offset;
        if (!member.name && inner->kind == type->kind)
            add_members(members, inner, member.bit_offset);
        else
            g_array_append_val(members, member);
    }
}

GArray *cw_type_flat_members(const CwType *type)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(CwMember));

    add_members(members, cw_type_resolve(type), 0);
    return members;
}
