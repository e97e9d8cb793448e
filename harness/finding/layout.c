#include "finding/layout.h"

static void free_group(gpointer data)
{
    CwLayoutGroup *group = data;

    g_strfreev(group->targets);
    g_array_unref(group->slots);
    g_free(group);
}

CwLayout *cw_layout_new(const char *type)
{
    CwLayout *layout = g_new0(CwLayout, 1);

    layout->type = g_strdup(type);
    layout->name = strchr(type, ' ') ? strchr(layout->type, ' ') + 1 : layout->type;
    layout->members = g_ptr_array_new_with_free_func(g_free);
    layout->groups = g_ptr_array_new_with_free_func(free_group);
    return layout;
}

void cw_layout_free(CwLayout *layout)
{
    g_free(layout->type);
    g_ptr_array_unref(layout->members);
    g_ptr_array_unref(layout->groups);
    g_free(layout);
}

CwLayoutGroup *cw_layout_add_group(CwLayout *layout)
{
    CwLayoutGroup *group = g_new0(CwLayoutGroup, 1);

    group->targets = g_new0(char *, 1);
    group->slots = g_array_new(FALSE, TRUE, sizeof(CwLayoutSlot));
    g_ptr_array_add(layout->groups, group);
    return group;
}
