/* The small protocol that cases copy and change. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct status {
    uint32_t id;
    uint32_t uptime;
    uint16_t cores;
};

long status_pack(const struct status *status, void *wire, size_t capacity);
long status_unpack(struct status *status, const void *wire, size_t length);
