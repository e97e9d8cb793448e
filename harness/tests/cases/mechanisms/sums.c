/* Faults in and behind checksums, and stale memory. */
#include "../wire.h"

struct hashed_memory {
    uint8_t kind;
    uint32_t first;
    uint16_t second;
    uint64_t third;
};
CODEC(hashed_memory)
{
    BE(msg->kind);
    BE(msg->first);
    BE(msg->second);
    BE(msg->third);
    expect(wire, hash(hash(1, &msg->first, sizeof msg->first), &msg->kind, 1), 4);
}

struct host_order_sum {
    uint16_t id;
    uint32_t value;
    uint8_t flags;
};
CODEC(host_order_sum)
{
    BE(msg->id);
    BE(msg->value);
    BE(msg->flags);

    uint32_t sum = hash_so_far(wire);
    uint32_t sent = sum;
    RAW(sent);
    wire->failed |= sent != sum;
}

struct signed_sum {
    uint16_t id;
    uint32_t value;
    uint8_t flags;
};
CODEC(signed_sum)
{
    uint32_t sum = 0;

    BE(msg->id);
    BE(msg->value);
    BE(msg->flags);
    for (size_t i = 0; i < wire->used; i++)
        sum = sum * 31 + (uint32_t)(int)((const char *)(wire->out ? wire->out : wire->in))[i];
    expect(wire, sum, 4);
}

struct signed_text_hash {
    uint16_t id;
    char key[16];
    uint32_t after;
};
CODEC(signed_text_hash)
{
    uint32_t sum = 0;

    BE(msg->id);
    RAW(msg->key);
    BE(msg->after);
    for (size_t i = 0; i < sizeof msg->key; i++)
        sum = sum * 31 + (uint32_t)(int)msg->key[i];
    expect(wire, sum, 4);
}

struct behind_sum {
    uint16_t id;
    uint32_t swapped;
    char *note;
    uint8_t after;
};
CODEC(behind_sum)
{
    BE(msg->id);
    RAW(msg->swapped);
    string(wire, &msg->note, 2);
    BE(msg->after);
    expect(wire, hash_so_far(wire), 4);
}

struct heap_leak {
    uint16_t id;
    char name[12];
    uint32_t after;
};
CODEC(heap_leak)
{
    char *buffer = malloc(sizeof msg->name);

    BE(msg->id);
    memcpy(buffer, msg->name, strlen(msg->name) + 1);
    raw(wire, buffer, sizeof msg->name);
    memcpy(msg->name, buffer, strnlen(buffer, sizeof msg->name - 1));
    free(buffer);
    BE(msg->after);
}

struct skipped_bytes {
    uint8_t kind;
    uint32_t value;
};
CODEC(skipped_bytes)
{
    BE(msg->kind);
    wire->used += 3;
    BE(msg->value);
    expect(wire, hash_so_far(wire), 4);
}

struct own_hole {
    uint8_t kind;
    uint16_t value;
};
CODEC(own_hole)
{
    msg->value = htobe16(msg->value);
    RAW(*msg);
    msg->value = be16toh(msg->value);
}
