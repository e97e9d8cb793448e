/* Neighbour table of a mesh node; unused trailing slots are zero. */
#include <crosswire.h>

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MAX_PEERS 6

struct neighbours {
    uint16_t origin;
    uint32_t epoch;
    uint32_t peers[MAX_PEERS];
    uint8_t ttl;
};

struct writer {
    uint8_t *at;
    size_t left;
    bool failed;
};
struct reader {
    const uint8_t *at;
    size_t left;
    bool failed;
};

static void put_bytes(struct writer *w, const void *src, size_t n)
{
    if (w->failed || n > w->left) {
        w->failed = true;
        return;
    }
    memcpy(w->at, src, n);
    w->at += n;
    w->left -= n;
}

static void get_bytes(struct reader *r, void *dst, size_t n)
{
    if (r->failed || n > r->left) {
        r->failed = true;
        return;
    }
    memcpy(dst, r->at, n);
    r->at += n;
    r->left -= n;
}

static void put_le(struct writer *w, uint64_t v, size_t n)
{
    uint8_t b[8];

    for (size_t i = 0; i < n; i++)
        b[i] = (uint8_t)(v >> 8 * i);
    put_bytes(w, b, n);
}

static uint64_t get_le(struct reader *r, size_t n)
{
    uint8_t b[8] = { 0 };
    uint64_t v = 0;

    get_bytes(r, b, n);
    while (n--)
        v = v << 8 | b[n];
    return v;
}

static uint16_t slots_used(const uint32_t *slots, uint16_t n)
{
    while (n > 0 && slots[n - 1] == 0)
        n--;
    return n;
}

static long encode_neighbours(const struct neighbours *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };
    uint8_t count;

    put_le(&w, msg->origin, 2);
    put_le(&w, msg->epoch, 4);
#ifdef FIXED
    count = slots_used(msg->peers, MAX_PEERS);
#else
    count = htole16(slots_used(msg->peers, MAX_PEERS));
#endif
    put_bytes(&w, &count, sizeof count);
    for (unsigned i = 0; i < count; i++)
        put_le(&w, msg->peers[i], 4);
    put_le(&w, msg->ttl, 1);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_neighbours(struct neighbours *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };
    unsigned count;

    msg->origin = get_le(&r, 2);
    msg->epoch = get_le(&r, 4);
    count = get_le(&r, 1);
    if (count > MAX_PEERS)
        return -1;
    for (unsigned i = 0; i < count; i++)
        msg->peers[i] = get_le(&r, 4);
    msg->ttl = get_le(&r, 1);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(neighbours, struct neighbours, encode_neighbours, decode_neighbours);
