/* Idioms of C that mean something else on another machine. */
#include "../wire.h"

#include <netinet/in.h>
#include <stdio.h>
#include <sys/time.h>

struct shifted {
    uint16_t id;
    uint8_t cpu;
};
CODEC(shifted)
{
    BE(msg->id);
    wire->failed |= msg->cpu >= 64;

    uint64_t mask = number(wire, (unsigned long)(UINT64_C(1) << (msg->cpu & 63)), 8, true);
    msg->cpu = (uint8_t)(mask ? __builtin_ctzll(mask) : 0);
}

struct percent {
    uint16_t id;
    uint16_t level;
};
CODEC(percent)
{
    BE(msg->id);
    wire->failed |= msg->level > 200;
    msg->level = (uint16_t)(char)number(wire, msg->level, 1, true);
}

struct ends_at_eof {
    char name[16];
    uint8_t after;
};
CODEC(ends_at_eof)
{
    size_t length = 0;

    while (msg->name[length] != '\0' && (int)msg->name[length] != EOF)
        length++;
    length = (size_t)number(wire, length, 1, true);
    wire->failed |= length >= sizeof msg->name;
    raw(wire, msg->name, length);
    BE(msg->after);
}

struct ored_int {
    uint16_t id;
    uint64_t value;
};
CODEC(ored_int)
{
    BE(msg->id);

    uint64_t value = number(wire, msg->value, 8, true);
    msg->value = (unsigned long)(int32_t)value | (value >> 32 << 32);
}

struct word_hash {
    uint8_t size;
    uint8_t *data;
};
CODEC(word_hash)
{
    uint32_t sum = 0;

    BE(msg->size);
    ROOM(msg->data, msg->size);
    raw(wire, msg->data, msg->size);
    for (size_t i = 0; i + sizeof sum <= msg->size && !wire->failed; i += sizeof sum) {
        uint32_t word = 0;

        memcpy(&word, msg->data + i, sizeof word);
        sum = sum * 31 + word;
    }
    expect(wire, sum, 4);
}
CW_COUNT(struct word_hash, data, size);

struct raw_address {
    uint16_t id;
    struct sockaddr_in peer;
    uint8_t after;
};
CODEC(raw_address)
{
    BE(msg->id);
    RAW(msg->peer);
    BE(msg->after);
}

struct raw_time {
    uint32_t id;
    struct timeval stamp;
    uint16_t after;
};
CODEC(raw_time)
{
    LE(msg->id);
    RAW(msg->stamp);
    LE(msg->after);
}

struct raw_pointer {
    uint16_t id;
    char *name;
    uint8_t after;
};
CODEC(raw_pointer)
{
    uint64_t address = (uintptr_t)msg->name;

    BE(msg->id);
    BE(address);
    string(wire, &msg->name, 2);
    BE(msg->after);
}

/* On 32-bit targets, what %lu leaves of `second` moves `third` on, and `fourth` is lost. */
struct misprinted {
    uint32_t first;
    uint64_t second;
    uint32_t third;
    uint32_t fourth;
};

static long misprint(const struct misprinted *msg, void *wire, size_t capacity)
{
    static const char *volatile format = "%u %lu %u %u;";

    return snprintf(wire, capacity, format, msg->first, msg->second, msg->third, msg->fourth);
}

static long scan(struct misprinted *msg, const void *wire, size_t length)
{
    char *rest = NULL;

    msg->first = (uint32_t)strtoull(wire, &rest, 10);
    msg->second = strtoull(rest, &rest, 10);
    msg->third = (uint32_t)strtoull(rest, &rest, 10);
    msg->fourth = (uint32_t)strtoull(rest, &rest, 10);
    return *rest == ';' ? (long)length : -1;
}
CW_MESSAGE(misprinted, struct misprinted, misprint, scan);
