/* Codecs that answer with something other than a length. */
#include "../wire.h"

struct lone {
    uint32_t value;
};

static long refuse(const struct lone *msg, void *wire, size_t capacity)
{
    (void)msg, (void)wire, (void)capacity;
    return -1;
}

static long fail_on_two(const struct lone *msg, void *wire, size_t capacity)
{
    memset(wire, (uint8_t)msg->value, capacity);
    return msg->value == 2 ? cw_failed("out of %s", "handles") : 1;
}

static long want_room(const struct lone *msg, void *wire, size_t capacity)
{
    enum { WANTED = 1000000 };

    if (capacity < WANTED)
        return CW_MORE;
    memset(wire, (uint8_t)msg->value, WANTED);
    return WANTED;
}

CW_MESSAGE(refuses, struct lone, refuse, NULL);
CW_MESSAGE(fails, struct lone, fail_on_two, NULL);
CW_MESSAGE(roomy, struct lone, want_room, NULL);
