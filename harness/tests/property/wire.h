/* What the random codecs are written with. All of it is portable but put_raw() and get_raw(). */
#pragma once

#include <crosswire.h>

#include <arpa/inet.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Not inlined, so that a file of fifty codecs compiles quickly. */
#define HELPER static __attribute__((noinline, unused))

enum order { BIG, LITTLE };
enum colour { RED = 1, GREEN = 2, BLUE = 300 };

struct cursor {
    uint8_t *bytes;
    size_t at, end;
    bool failed;
};

HELPER void need(struct cursor *c, bool condition)
{
    c->failed = c->failed || !condition;
}

HELPER uint8_t *take(struct cursor *c, size_t size)
{
    need(c, size <= c->end - c->at);
    if (c->failed)
        return NULL;
    c->at += size;
    return c->bytes + c->at - size;
}

HELPER void put_raw(struct cursor *c, const void *from, size_t size)
{
    uint8_t *to = take(c, size);

    if (to && size > 0)
        memcpy(to, from, size);
}

HELPER void get_raw(struct cursor *c, void *to, size_t size)
{
    const uint8_t *from = take(c, size);

    if (from && size > 0)
        memcpy(to, from, size);
}

HELPER void put(struct cursor *c, uint64_t value, size_t size, enum order order)
{
    uint8_t *to = take(c, size);

    for (size_t i = 0; to && i < size; i++)
        to[order == BIG ? size - 1 - i : i] = (uint8_t)(value >> 8 * i);
}

HELPER uint64_t get(struct cursor *c, size_t size, enum order order)
{
    const uint8_t *from = take(c, size);
    uint64_t value = 0;

    for (size_t i = 0; from && i < size; i++)
        value |= (uint64_t)from[order == BIG ? size - 1 - i : i] << 8 * i;
    return value;
}

HELPER void put_varint(struct cursor *c, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        put(c, value | 0x80, 1, BIG);
    put(c, value, 1, BIG);
}

HELPER uint64_t get_varint(struct cursor *c)
{
    uint64_t value = 0;

    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = get(c, 1, BIG);

        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    c->failed = true;
    return 0;
}

HELPER uint64_t zigzag(int64_t value)
{
    return (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0);
}

HELPER int64_t unzigzag(uint64_t value)
{
    return (int64_t)(value >> 1 ^ (0 - (value & 1)));
}

#define PUT_TEXT(c, ...)                                                       \
    do {                                                                       \
        char text_[32];                                                        \
        put_raw(c, text_, (size_t)snprintf(text_, sizeof text_, __VA_ARGS__)); \
    } while (0)

/* The text up to a space, which lasts until the next call. */
HELPER const char *get_word(struct cursor *c)
{
    static char word[32];
    size_t length = 0;

    memset(word, 0, sizeof word);
    for (uint64_t byte; (byte = get(c, 1, BIG)) != ' ' && !c->failed; length++) {
        need(c, length + 2 < sizeof word);
        word[length] = (char)byte;
    }
    return word;
}

HELPER void put_string(struct cursor *c, const char *text, size_t room, size_t prefix,
                       enum order order)
{
    size_t length = text ? strnlen(text, room) : room;

    need(c, length < room);
    put(c, length, prefix, order);
    put_raw(c, text, length);
}

HELPER void get_string(struct cursor *c, char *text, size_t room, size_t prefix, enum order order)
{
    size_t length = get(c, prefix, order);

    need(c, length < room);
    get_raw(c, text, length);
}

/* Every element takes a byte at least, which bounds the count. */
HELPER void *get_room(struct cursor *c, uint64_t count, size_t size)
{
    need(c, count <= c->end - c->at);
    return c->failed || count == 0 ? NULL : calloc(count, size);
}

HELPER uint32_t checksum(const struct cursor *c, size_t start, size_t end, uint32_t factor)
{
    uint32_t sum = 0x811c9dc5;

    for (size_t i = start; !c->failed && i < end; i++)
        sum = (sum + c->bytes[i]) * factor;
    return sum;
}
