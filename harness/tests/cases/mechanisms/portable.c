/* Sound codecs that look like faulty ones. */
#include "../wire.h"

#include <errno.h>
#include <math.h>
#include <netinet/in.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

struct fixed_slots {
    long signed_long;
    size_t size;
    time_t when;
    char grade;
};
CODEC(fixed_slots)
{
    BE_AS(msg->signed_long, 8);
    LE_AS(msg->size, 8);
    BE_AS(msg->when, 8);
    BE(msg->grade);
}

struct mapped_limit {
    unsigned long limit;
};
CODEC(mapped_limit)
{
    uint64_t limit = number(wire, msg->limit == ULONG_MAX ? UINT64_MAX : msg->limit, 8, true);

    wire->failed |= limit != UINT64_MAX && limit >= ULONG_MAX;
    msg->limit = (unsigned long)limit;
}

struct scaled {
    float celsius;
    double ratio;
};
CODEC(scaled)
{
    msg->celsius =
        (float)(int16_t)number(wire, (uint16_t)(int16_t)(msg->celsius * 10), 2, true) / 10;
    msg->ratio =
        (double)(int32_t)number(wire, (uint32_t)(int32_t)(msg->ratio * 1000), 4, true) / 1000;
}

struct six_decimals {
    double value;
};
CODEC(six_decimals)
{
    char text[64] = "";

    (void)snprintf(text, sizeof text, "%.6f", msg->value);
    RAW(text);
    msg->value = strtod(text, NULL);
}

struct network {
    struct sockaddr_storage any;
    struct in_addr host;
    in_port_t port;
    uint32_t mask;
};
CODEC(network)
{
    struct sockaddr_in *inet = (struct sockaddr_in *)&msg->any;
    struct sockaddr_in6 *inet6 = (struct sockaddr_in6 *)&msg->any;

    BE(msg->any.ss_family);
    RAW(inet->sin_port);
    if (msg->any.ss_family == AF_INET)
        RAW(inet->sin_addr);
    else
        RAW(inet6->sin6_addr);
    RAW(msg->host);
    RAW(msg->port);
    RAW(msg->mask);
}
CW_NETWORK_ORDER(struct network, mask);

struct counted {
    uint16_t id;
    uint32_t value;
};
CODEC(counted)
{
    static uint32_t sequence;

    number(wire, wire->out ? ++sequence : 0, 4, true);
    BE(msg->id);
    BE(msg->value);
    expect(wire, hash_so_far(wire), 4);
}

struct stamped {
    uint16_t id;
};
CODEC(stamped)
{
    number(wire, (uint64_t)time(NULL), 8, true);
    number(wire, (uint64_t)getpid(), 4, true);
    BE(msg->id);
}

struct never_null {
    char *name;
    struct never_null_part {
        uint8_t level;
    } * part;
};
CODEC(never_null)
{
    wire->failed |= wire->out && strlen(msg->name) > 200;
    string(wire, &msg->name, 1);
    if (ROOM(msg->part, 1) || wire->out)
        BE(msg->part->level);
}

struct uncounted {
    uint8_t count;
    uint32_t *values;
    void *context;
    uint32_t local;
};
CODEC(uncounted)
{
    BE(msg->count);
    ROOM(msg->values, msg->count);
    for (size_t i = 0; i < msg->count && !wire->failed; i++)
        BE(msg->values[i]);
}

struct order_marked {
    uint16_t id;
    uint32_t native;
    uint32_t after;
};
CODEC(order_marked)
{
    BE(msg->id);
    msg->native =
        (uint32_t)number(wire, msg->native, 4, number(wire, BYTE_ORDER == BIG_ENDIAN, 1, true));
    BE(msg->after);
}
CW_NATIVE(struct order_marked, native);

struct chatty {
    uint32_t value;
};
CODEC(chatty)
{
    (void)printf("value %u\n", msg->value);
    (void)fflush(stdout);
    (void)fprintf(stderr, "key %d\n", getchar());
    BE(msg->value);
}

struct stray_count {
    uint8_t count;
    uint16_t items[3];
    uint32_t after;
};
CODEC(stray_count)
{
    uint16_t *volatile items = msg->items;

    BE(msg->count);
    for (size_t i = 0; i < msg->count && !wire->failed; i++)
        BE(items[i]);
    BE(msg->after);
}
