/* Gossip item exchanged between cluster members. */
#include <crosswire.h>

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct gossip {
    uint16_t type;
    char sender[20];
    uint64_t epoch;
    uint16_t port;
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

static void put_be(struct writer *w, uint64_t v, size_t n)
{
    uint8_t b[8];

    for (size_t i = 0; i < n; i++)
        b[i] = (uint8_t)(v >> 8 * (n - 1 - i));
    put_bytes(w, b, n);
}

static uint64_t get_be(struct reader *r, size_t n)
{
    uint8_t b[8] = { 0 };
    uint64_t v = 0;

    get_bytes(r, b, n);
    for (size_t i = 0; i < n; i++)
        v = v << 8 | b[i];
    return v;
}

static void put_text(struct writer *w, const char *s, size_t size)
{
    size_t n = strnlen(s, size);
    uint8_t prefix = (uint8_t)n;

    if (n == size)
        w->failed = true;
    put_bytes(w, &prefix, 1);
    put_bytes(w, s, n);
}

static void get_text(struct reader *r, char *s, size_t size)
{
    uint8_t n = 0;

    get_bytes(r, &n, 1);
    if (n >= size)
        r->failed = true;
    get_bytes(r, s, n);
}

static long encode_gossip(const struct gossip *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_be(&w, msg->type, 2);
    put_text(&w, msg->sender, sizeof msg->sender);
    put_be(&w, msg->epoch, 8);
    put_be(&w, msg->port, 2);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_gossip(struct gossip *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->type = get_be(&r, 2);
    get_text(&r, msg->sender, sizeof msg->sender);
#ifdef FIXED
    msg->epoch = get_be(&r, 8);
#else
    if (r.failed || r.left < 8)
        return -1;
    msg->epoch = be64toh(*(const uint64_t *)r.at);
    r.at += 8;
    r.left -= 8;
#endif
    msg->port = get_be(&r, 2);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(gossip, struct gossip, encode_gossip, decode_gossip);
