/* Messages to hold to vectors, and one whose bytes say which order they are in. */
#include "../wire.h"

struct sound {
    uint16_t id;
    uint32_t value;
    char *name;
};
CODEC(sound)
{
    BE(msg->id);
    BE(msg->value);
    string(wire, &msg->name, 1);
}

struct host_order {
    uint16_t id;
    uint32_t value;
};
CODEC(host_order)
{
    BE(msg->id);
    RAW(msg->value);
}

struct narrow {
    long when;
};
CODEC(narrow)
{
    BE_AS(msg->when, 8);
}

struct received {
    uint32_t id;
    uint64_t inode;
    uint16_t mode;
    uint32_t owner;
};

static long receive(struct received *msg, const void *bytes, size_t length)
{
    struct wire *wire = &(struct wire){ NULL, bytes, 0, length, false };

    BE(msg->id);
    BE_AS(msg->inode, sizeof(long));
    BE(msg->mode);
    RAW(msg->owner);
    return wire->failed ? -1 : (long)wire->used;
}

CW_MESSAGE(received, struct received, NULL, receive);

struct marked {
    uint32_t id;
    long size;
    uint16_t port;
};
CODEC(marked)
{
    bool big = number(wire, BYTE_ORDER == BIG_ENDIAN, 1, true);

    SET(msg->id, number(wire, msg->id, 4, big));
#ifdef FAULTY
    SET(msg->size, number(wire, (uint64_t)msg->size, sizeof msg->size, big));
    RAW(msg->port);
#else
    SET(msg->size, number(wire, (uint64_t)msg->size, 8, big));
    SET(msg->port, number(wire, msg->port, 2, big));
#endif
}

struct reading {
    float level;
};
CODEC(reading)
{
    uint32_t bits = 0;

    memcpy(&bits, &msg->level, sizeof bits);
    BE(bits);
    memcpy(&msg->level, &bits, sizeof bits);
}
