/* Faults that move the fields after them, alone and with a second fault behind. */
#include "../wire.h"

#include <sys/time.h>
#include <time.h>

struct two_faults {
    uint32_t id;
    long uptime;
    uint16_t cores;
    uint32_t memory;
    char *host;
    uint8_t load;
};
CODEC(two_faults)
{
    BE(msg->id);
    BE(msg->uptime);
    BE(msg->cores);
    RAW(msg->memory);
    string(wire, &msg->host, 2);
    BE(msg->load);
}

struct zero_extended {
    uint32_t id;
    uint32_t pages;
    uint32_t after;
};
CODEC(zero_extended)
{
    BE(msg->id);
    BE_AS(msg->pages, sizeof(long));
    BE(msg->after);
}

struct little_extended {
    uint16_t id;
    uint32_t pages;
    uint64_t after;
};
CODEC(little_extended)
{
    LE(msg->id);
    LE_AS(msg->pages, sizeof(size_t));
    LE(msg->after);
}

struct one_of_two {
    unsigned long fixed;
    unsigned long native;
    uint8_t after;
};
CODEC(one_of_two)
{
    LE_AS(msg->fixed, 8);
    LE(msg->native);
    LE(msg->after);
}

struct wide_prefix {
    uint16_t id;
    char *name;
    uint32_t after;
};
CODEC(wide_prefix)
{
    BE(msg->id);
    string(wire, &msg->name, sizeof(size_t));
    BE(msg->after);
}

struct wide_count {
    uint16_t id;
    size_t count;
    uint16_t *items;
    uint8_t after;
};
CODEC(wide_count)
{
    BE(msg->id);
    BE(msg->count);
    ROOM(msg->items, msg->count);
    for (size_t i = 0; i < msg->count && !wire->failed; i++)
        BE(msg->items[i]);
    BE(msg->after);
}
CW_COUNT(struct wide_count, items, count);

struct row {
    uint16_t key;
    long value;
};
struct wide_element {
    uint8_t id;
    struct row rows[40];
    uint32_t after;
};
CODEC(wide_element)
{
    BE(msg->id);
    for (size_t i = 0; i < 40; i++) {
        BE(msg->rows[i].key);
        BE(msg->rows[i].value);
    }
    BE(msg->after);
}

struct libc_struct {
    uint64_t id;
    struct timeval stamp;
    uint32_t after;
};
CODEC(libc_struct)
{
    BE(msg->id);
    BE(msg->stamp.tv_sec);
    msg->stamp.tv_usec = (int32_t)number(wire, (uint64_t)msg->stamp.tv_usec, 4, true);
    BE(msg->after);
}

struct raw_long {
    uint32_t id;
    long value;
    uint16_t after;
};
CODEC(raw_long)
{
    LE(msg->id);
    RAW(msg->value);
    LE(msg->after);
}

struct framed {
    uint16_t id;
    time_t when;
    char *note;
    uint32_t after;
};
CODEC(framed)
{
    size_t length = 2 + sizeof msg->when + 2 + (msg->note ? strlen(msg->note) : 0) + 4 + 4;

    if (number(wire, length, 4, true) != wire->size - 4 && !wire->out)
        wire->failed = true;
    BE(msg->id);
    BE(msg->when);
    string(wire, &msg->note, 2);
    BE(msg->after);
    expect(wire, hash_so_far(wire), 4);
}

struct read_narrow {
    uint32_t id;
    uint64_t inode;
    uint16_t mode;
    uint32_t owner;
};
CODEC(read_narrow)
{
    BE(msg->id);
    BE_AS(msg->inode, wire->out ? 8 : sizeof(long));
    BE(msg->mode);
    BE(msg->owner);
}

struct written_narrow {
    uint32_t id;
    uint64_t inode;
    uint16_t mode;
    uint32_t owner;
};
CODEC(written_narrow)
{
    LE(msg->id);
    LE_AS(msg->inode, wire->out ? sizeof(long) : 8);
    LE(msg->mode);
    LE(msg->owner);
}

struct word_aligned {
    char *name;
    uint32_t after;
    uint8_t last;
};
CODEC(word_aligned)
{
    string(wire, &msg->name, 2);
    while (wire->used % sizeof(long) != 0 && !wire->failed)
        number(wire, 0, 1, true);
    BE(msg->after);
    BE(msg->last);
}

struct tail {
    uint64_t total;
    uint32_t last;
};
CODEC(tail)
{
    BE(msg->total);
    BE(msg->last);
    number(wire, 0, sizeof *msg - 12, true);
}

struct host_length {
    uint16_t id;
    uint32_t value;
};
CODEC(host_length)
{
    uint32_t length = 6;

    RAW(length);
    wire->failed |= length != 6;
    BE(msg->id);
    BE(msg->value);
}

struct host_prefix {
    uint16_t id;
    char name[24];
    uint16_t after;
};
CODEC(host_prefix)
{
    uint16_t length = (uint16_t)strlen(msg->name);

    BE(msg->id);
    RAW(length);
    wire->failed |= length >= sizeof msg->name;
    raw(wire, msg->name, length);
    BE(msg->after);
}

struct read_narrow_summed {
    uint32_t id;
    unsigned long inodes[3];
    uint16_t mode;
};
CODEC(read_narrow_summed)
{
    size_t length = (size_t)number(wire, 4 + 3 * 8 + 2 + 4, 2, true);

    BE(msg->id);
    for (size_t i = 0; i < 3; i++)
        BE_AS(msg->inodes[i], wire->out ? 8 : sizeof(long));
    BE(msg->mode);
    expect(wire, hash_so_far(wire), 4);
    wire->failed |= length != wire->used - 2;
}

#ifdef WIDENED
struct widened {
    uint16_t id;
    uint32_t pages;
    uint32_t after;
};
CODEC(widened)
{
    BE(msg->id);
    BE_AS(msg->pages, WIDENED);
    BE(msg->after);
}
#endif
