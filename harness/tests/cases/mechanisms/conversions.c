/* Values that are converted wrongly, in messages whose layout is the same everywhere. */
#include "../wire.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

struct short_swap {
    uint16_t before;
    uint32_t wide;
    uint8_t after;
};
CODEC(short_swap)
{
    uint32_t swapped = htons((uint16_t)msg->wide);

    BE(msg->before);
    RAW(swapped);
    msg->wide = ntohs((uint16_t)swapped);
    BE(msg->after);
}

struct long_swap {
    uint16_t narrow;
    uint32_t after;
};
CODEC(long_swap)
{
    uint16_t swapped = (uint16_t)htonl(msg->narrow);

    RAW(swapped);
    msg->narrow = (uint16_t)ntohl(swapped);
    BE(msg->after);
}

struct half_swap {
    uint8_t before;
    uint64_t halves;
};
CODEC(half_swap)
{
    uint32_t words[2];

    BE(msg->before);
    memcpy(words, &msg->halves, sizeof words);
    BE(words[0]);
    BE(words[1]);
    memcpy(&msg->halves, words, sizeof words);
}

struct through_long {
    uint32_t id;
    uint64_t offset;
    int64_t delta;
};
CODEC(through_long)
{
    BE(msg->id);
    msg->offset = (unsigned long)number(wire, (unsigned long)msg->offset, 8, true);
    BE(msg->delta);
}

struct narrow_pointer {
    uint16_t id;
    long count;
    uint16_t after;
};
CODEC(narrow_pointer)
{
    int32_t low = 0;

    BE(msg->id);
    memcpy(&low, &msg->count, sizeof low);
    BE(low);
    msg->count = low;
    BE(msg->after);
}

struct unsigned_detour {
    long position;
    uint8_t after;
};
CODEC(unsigned_detour)
{
    msg->position = (long)(uint32_t)number(wire, (uint64_t)msg->position, 4, true);
    BE(msg->after);
}

struct char_widened {
    uint16_t id;
    char grade;
};
CODEC(char_widened)
{
    BE(msg->id);
    msg->grade = (char)number(wire, (uint32_t)(int)msg->grade, 4, true);
}

struct host_flags {
    uint32_t handle;
    int flags;
    int signal;
};
CODEC(host_flags)
{
    BE(msg->handle);
    BE(msg->flags);
    BE(msg->signal);
}
CW_CONSTANTS(struct host_flags, flags, O_RDONLY, O_CREAT, O_APPEND);
CW_CONSTANTS(struct host_flags, signal, SIGINT, SIGKILL, SIGTERM);

enum stop { STOP_NONE, STOP_USER = SIGUSR1 };
struct host_enum {
    enum stop how;
    uint8_t after;
};
CODEC(host_enum)
{
    BE(msg->how);
    BE(msg->after);
}

struct raw_double {
    uint8_t id;
    double weight;
    float load;
};
CODEC(raw_double)
{
    uint32_t bits = 0;

    BE(msg->id);
    RAW(msg->weight);
    memcpy(&bits, &msg->load, sizeof bits);
    BE(bits);
    memcpy(&msg->load, &bits, sizeof bits);
}

struct varint_cut {
    uint32_t id;
    uint64_t total;
    char *name;
    uint32_t after;
};
CODEC(varint_cut)
{
    SET(msg->id, varint(wire, msg->id));
    msg->total = varint(wire, (size_t)msg->total);
    string(wire, &msg->name, 2);
    SET(msg->after, varint(wire, msg->after));
}

struct long_bitmap {
    uint16_t id;
    unsigned long cpus[128 / (8 * sizeof(long))];
};
CODEC(long_bitmap)
{
    BE(msg->id);
    RAW(msg->cpus);
}

struct swapped_twice {
    uint16_t id;
    struct sockaddr_in peer;
    struct in_addr gateway;
};
CODEC(swapped_twice)
{
    BE(msg->id);
    msg->peer.sin_family = AF_INET;
    RAW(msg->peer.sin_addr);
    BE(msg->peer.sin_port);
    RAW(msg->gateway);
}

struct checked_count {
    uint16_t id;
    uint16_t count;
    uint32_t *items;
};
CODEC(checked_count)
{
    BE(msg->id);
    if (wire->out)
        LE(msg->count);
    else
        RAW(msg->count);
    ROOM(msg->items, msg->count);
    for (size_t i = 0; i < msg->count && !wire->failed; i++)
        BE(msg->items[i]);
}
CW_COUNT(struct checked_count, items, count);

struct behind_flag {
    uint8_t flags;
    uint32_t always;
    uint32_t optional;
};
CODEC(behind_flag)
{
    BE(msg->flags);
    BE(msg->always);
    if (msg->flags & 4)
        RAW(msg->optional);
}

enum unit { UNIT_NONE, UNIT_BYTES, UNIT_PAGES };
struct one_branch {
    enum unit unit;
    uint32_t amount;
};
CODEC(one_branch)
{
    BE_AS(msg->unit, 1);
    if (msg->unit == UNIT_PAGES)
        RAW(msg->amount);
    else
        LE(msg->amount);
}

enum { MAGIC = 0x43570a17 };
struct guarded {
    uint32_t magic;
    uint8_t version;
    uint16_t port;
    uint32_t lease;
};
CODEC(guarded)
{
    BE(msg->magic);
    BE(msg->version);
    BE(msg->port);
    RAW(msg->lease);
    wire->failed |= msg->magic != MAGIC || msg->version != 7 || msg->port == 0;
}

struct printed {
    uint32_t id;
    int64_t balance;
    uint16_t after;
};

static long print(const struct printed *msg, void *wire, size_t capacity)
{
    return snprintf(wire, capacity, "%" PRIu32 " %ld %u;", msg->id, (long)msg->balance, msg->after);
}

static long scan(struct printed *msg, const void *wire, size_t length)
{
    char *rest = NULL;

    msg->id = (uint32_t)strtoull(wire, &rest, 10);
    msg->balance = strtoll(rest, &rest, 10);
    msg->after = (uint16_t)strtoull(rest, &rest, 10);
    return *rest == ';' ? (long)length : -1;
}
CW_MESSAGE(printed, struct printed, print, scan);

struct late_element {
    uint32_t words[200];
    uint8_t after;
};
CODEC(late_element)
{
    for (size_t i = 0; i < 200; i++) {
        if (i == 150)
            RAW(msg->words[i]);
        else
            LE(msg->words[i]);
    }
    BE(msg->after);
}
