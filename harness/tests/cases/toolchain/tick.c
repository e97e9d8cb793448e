/* A one-field codec whose width on the wire comes from a header, a flag or a build system. */
#include <crosswire.h>

#include <stdint.h>

#if __has_include("config.h")
#include "config.h"
#endif
#ifndef WIDTH
#define WIDTH 8
#endif

struct tick {
    uint64_t count;
};

static long encode(const struct tick *tick, void *wire, size_t capacity)
{
    uint8_t *bytes = (uint8_t *)wire;

    if (capacity < WIDTH)
        return CW_MORE;
    for (size_t i = 0; i < WIDTH; i++)
        bytes[i] = (uint8_t)(tick->count >> 8 * (WIDTH - 1 - i));
    return WIDTH;
}

static long decode(struct tick *tick, const void *wire, size_t length)
{
    if (length != WIDTH)
        return -1;
    for (size_t i = 0; i < WIDTH; i++)
        tick->count = tick->count << 8 | ((const uint8_t *)wire)[i];
    return WIDTH;
}

CW_MESSAGE(tick, struct tick, encode, decode);
