/* A portable reader and writer, on which the cases' codecs plant their faults. */
#pragma once

#include <crosswire.h>

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A codec is one function over this, which writes when `out` is set and otherwise reads. */
struct wire {
    uint8_t *out;
    const uint8_t *in;
    size_t used, size;
    bool failed;
};

static inline void raw(struct wire *wire, void *bytes, size_t count)
{
    wire->failed = wire->failed || count > wire->size - wire->used;
    if (wire->failed || count == 0)
        return;
    if (wire->out)
        memcpy(wire->out + wire->used, bytes, count);
    else
        memcpy(bytes, wire->in + wire->used, count);
    wire->used += count;
}

/* Each of these returns the number that it wrote or read. */
static inline uint64_t number(struct wire *wire, uint64_t value, size_t size, bool big)
{
    uint8_t bytes[sizeof value] = { 0 };

    for (size_t i = 0; i < size; i++)
        bytes[big ? size - 1 - i : i] = (uint8_t)(value >> 8 * i);
    raw(wire, bytes, size);
    value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[big ? i : size - 1 - i];
    return value;
}

static inline uint64_t varint(struct wire *wire, uint64_t value)
{
    uint64_t result = 0;

    for (unsigned shift = 0; shift < 64; shift += 7, value >>= 7) {
        uint64_t byte = number(wire, (value & 0x7f) | (value > 0x7f ? 0x80 : 0), 1, true);

        result |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return result;
}

#define SET(member, value) ((member) = (__typeof__(member))(value))
#define BE(member) SET(member, number(wire, (uint64_t)(member), sizeof(member), true))
#define LE(member) SET(member, number(wire, (uint64_t)(member), sizeof(member), false))
#define BE_AS(member, size) SET(member, number(wire, (uint64_t)(member), size, true))
#define LE_AS(member, size) SET(member, number(wire, (uint64_t)(member), size, false))
#define RAW(member) raw(wire, &(member), sizeof(member))

/* Zeroed room for `count` elements when reading; when writing, `elements` itself. */
static inline void *room(struct wire *wire, void *elements, size_t count, size_t size)
{
    if (wire->out)
        return elements;
    wire->failed = wire->failed || count > wire->size;
    return wire->failed ? NULL : calloc(count + 1, size);
}

#define ROOM(member, count) SET(member, room(wire, member, count, sizeof *(member)))

/* A length of `prefix` bytes that counts the NUL and is 0 for null, and then the characters. */
static inline void string(struct wire *wire, char **text, size_t prefix)
{
    size_t size = (size_t)number(wire, *text ? strlen(*text) + 1 : 0, prefix, true);

    if (size > 0 && ROOM(*text, size - 1))
        raw(wire, *text, size - 1);
}

static inline uint32_t hash(uint32_t sum, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    return sum;
}

static inline uint32_t hash_so_far(const struct wire *wire)
{
    return hash(1, wire->out ? wire->out : wire->in, wire->used);
}

static inline void expect(struct wire *wire, uint64_t value, size_t size)
{
    if (number(wire, value, size, true) != value)
        wire->failed = true;
}

/* Declares message `name` over `struct name`. The body of its codec follows. */
#define CODEC(name, ...)                                                            \
    static void code_##name(struct wire *wire, struct name *msg);                   \
    static long encode_##name(const struct name *msg, void *bytes, size_t capacity) \
    {                                                                               \
        struct wire wire = { (uint8_t *)bytes, NULL, 0, capacity, false };          \
        code_##name(&wire, (struct name *)msg);                                     \
        return wire.failed ? -1 : (long)wire.used;                                  \
    }                                                                               \
    static long decode_##name(struct name *msg, const void *bytes, size_t length)   \
    {                                                                               \
        struct wire wire = { NULL, (const uint8_t *)bytes, 0, length, false };      \
        code_##name(&wire, msg);                                                    \
        return wire.failed ? -1 : (long)wire.used;                                  \
    }                                                                               \
    CW_MESSAGE(name, struct name, encode_##name, decode_##name, __VA_ARGS__);       \
    static void code_##name(struct wire *wire, struct name *msg)
