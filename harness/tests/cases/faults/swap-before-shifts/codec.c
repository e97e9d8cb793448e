/* Endpoint announcement of a fieldbus gateway. */
#include <crosswire.h>

#include <arpa/inet.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct endpoint {
    uint32_t session;
    uint16_t vendor;
    uint16_t port;
    uint8_t address[4];
    uint32_t interval;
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

static long encode_endpoint(const struct endpoint *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_le(&w, msg->session, 4);
    put_le(&w, msg->vendor, 2);
#ifdef FIXED
    put_le(&w, msg->port >> 8, 1);
    put_le(&w, msg->port & 0xff, 1);
#else
    put_le(&w, htons(msg->port), 2);
#endif
    put_bytes(&w, msg->address, sizeof msg->address);
    put_le(&w, msg->interval, 4);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_endpoint(struct endpoint *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->session = get_le(&r, 4);
    msg->vendor = get_le(&r, 2);
#ifdef FIXED
    msg->port = get_le(&r, 1) << 8;
    msg->port |= get_le(&r, 1);
#else
    msg->port = ntohs(get_le(&r, 2));
#endif
    get_bytes(&r, msg->address, sizeof msg->address);
    msg->interval = get_le(&r, 4);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(endpoint, struct endpoint, encode_endpoint, decode_endpoint);
