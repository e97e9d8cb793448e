/* Bounded writing and reading of frames, for the codecs that crosswire bundles. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* After a failure, further calls do nothing. */
struct writer {
    uint8_t *start;
    size_t capacity, used;
    bool failed;
};

struct reader {
    const uint8_t *start;
    size_t length, used;
    bool failed;
};

static inline void put_bytes(struct writer *out, const void *bytes, size_t size)
{
    out->failed |= size > out->capacity - out->used;
    if (!out->failed) {
        memcpy(out->start + out->used, bytes, size);
        out->used += size;
    }
}

static inline void get_bytes(struct reader *in, void *bytes, size_t size)
{
    in->failed |= size > in->length - in->used;
    if (!in->failed) {
        memcpy(bytes, in->start + in->used, size);
        in->used += size;
    }
}

/* A big-endian number of `size` bytes. */
static inline void put_number(struct writer *out, uint64_t number, size_t size)
{
    while (size-- > 0)
        put_bytes(out, &(uint8_t){ (uint8_t)(number >> 8 * size) }, 1);
}

static inline uint64_t get_number(struct reader *in, size_t size)
{
    uint64_t number = 0;

    for (uint8_t byte = 0; size-- > 0; number = number << 8 | byte)
        get_bytes(in, &byte, 1);
    return number;
}

/* The bytes written or read, or -1. */
static inline long written(const struct writer *out)
{
    return out->failed ? -1 : (long)out->used;
}

static inline long consumed(const struct reader *in)
{
    return in->failed ? -1 : (long)in->used;
}
