#include "proto.h"

static size_t put(uint8_t *wire, size_t at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        wire[at + i] = (uint8_t)(value >> 8 * (size - 1 - i));
    return at + size;
}

static uint64_t get(const uint8_t *wire, size_t *at, size_t size)
{
    uint64_t value = 0;

    for (size_t i = 0; i < size; i++)
        value = value << 8 | wire[(*at)++];
    return value;
}

long status_pack(const struct status *status, void *wire, size_t capacity)
{
    size_t at = 0;

    if (capacity < sizeof *status)
        return -1;
    at = put(wire, at, status->id, sizeof status->id);
    at = put(wire, at, status->uptime, sizeof status->uptime);
    at = put(wire, at, status->cores, sizeof status->cores);
    return (long)at;
}

long status_unpack(struct status *status, const void *wire, size_t length)
{
    size_t at = 0;

    if (length < sizeof status->id + sizeof status->uptime + sizeof status->cores)
        return -1;
    status->id = get(wire, &at, sizeof status->id);
    status->uptime = get(wire, &at, sizeof status->uptime);
    status->cores = get(wire, &at, sizeof status->cores);
    return (long)at;
}
