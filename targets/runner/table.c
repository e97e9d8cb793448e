#include "runner.h"

#include <sys/mman.h>

struct cw_rt_table cw_rt_table;

static struct cw_rt_node *node_at(uint32_t index)
{
    return index < cw_rt_table.node_count ? &cw_rt_table.nodes[index] : NULL;
}

static void load_node(struct cw_rt_node *node, struct cw_rt_cursor *cursor)
{
    uint32_t fields[CW_F_COUNT];

    for (size_t i = 0; i < CW_F_COUNT; i++)
        fields[i] = cw_rt_take_u32(cursor);
    *node = (struct cw_rt_node){
        .kind = fields[CW_F_KIND],
        .flags = fields[CW_F_FLAGS],
        .parent = node_at(fields[CW_F_PARENT]),
        .child = node_at(fields[CW_F_CHILD]),
        .sibling = node_at(fields[CW_F_SIBLING]),
        .offset = fields[CW_F_OFFSET],
        .size = fields[CW_F_SIZE],
        .bit_offset = fields[CW_F_BIT_OFFSET],
        .bit_size = fields[CW_F_BIT_SIZE],
        .storage = fields[CW_F_STORAGE],
        .extent = fields[CW_F_EXTENT],
        .length = fields[CW_F_LENGTH],
        .stride = fields[CW_F_STRIDE],
        .link = fields[CW_F_LINK],
        .control = node_at(fields[CW_F_CONTROL]),
        .anchor = node_at(fields[CW_F_ANCHOR]),
        .value_count = fields[CW_F_VALUES],
    };
    if (node->kind == CW_NODE_INTEGER && node->bit_size == 0 &&
        (node->flags == 0 || (node->flags == CW_NODE_SIGNED && node->size == sizeof(uint64_t))))
        node->plain_size = node->size;
    if (node->value_count > 0)
        node->values = cw_rt_allocate(node->value_count * sizeof *node->values);
    for (uint32_t i = 0; i < node->value_count; i++)
        node->values[i] = cw_rt_take_word(cursor);
}

void cw_rt_load_table(struct cw_rt_cursor *cursor)
{
    struct cw_rt_table *table = &cw_rt_table;

    for (uint32_t i = 0; i < table->node_count; i++)
        free(table->nodes[i].values);
    if (table->nodes)
        munmap(table->nodes, (table->node_count + 1) * sizeof *table->nodes);
    free(table->messages);

    table->timeout_ms = cw_rt_take_u32(cursor);
    table->node_count = cw_rt_take_u32(cursor);
    /* Shared, so that what a worker has seen outlives it. */
    table->nodes = cw_rt_map_shared((table->node_count + 1) * sizeof *table->nodes);
    for (uint32_t i = 0; i < table->node_count; i++)
        load_node(&table->nodes[i], cursor);

    table->message_count = cw_rt_take_u32(cursor);
    table->messages = cw_rt_allocate(table->message_count * sizeof *table->messages);
    for (uint32_t i = 0; i < table->message_count; i++) {
        struct cw_rt_message *message = &table->messages[i];

        message->root = node_at(cw_rt_take_u32(cursor));
        uint32_t declaration = cw_rt_take_u32(cursor);
        message->declaration = message->root ? &cw_rt_declarations[declaration] : NULL;
    }
}

void cw_rt_reply_seen(void)
{
    uint8_t *seen = cw_rt_allocate(cw_rt_table.node_count);

    for (uint32_t i = 0; i < cw_rt_table.node_count; i++)
        seen[i] = cw_rt_table.nodes[i].seen;
    cw_rt_reply(CW_STATUS_OK, seen, cw_rt_table.node_count);
    free(seen);
}
