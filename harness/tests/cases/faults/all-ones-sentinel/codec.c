/* Session quota of a token server. */
#include <crosswire.h>

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define UNLIMITED ULONG_MAX

struct quota {
    uint32_t token;
    uint16_t open_sessions;
    unsigned long max_sessions;
    uint8_t tier;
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

static long encode_quota(const struct quota *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_be(&w, msg->token, 4);
    put_be(&w, msg->open_sessions, 2);
#ifdef FIXED
    put_be(&w, msg->max_sessions == UNLIMITED ? UINT64_MAX : msg->max_sessions, 8);
#else
    put_be(&w, msg->max_sessions, 8);
#endif
    put_be(&w, msg->tier, 1);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_quota(struct quota *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->token = get_be(&r, 4);
    msg->open_sessions = get_be(&r, 2);
#ifdef FIXED
    uint64_t v = get_be(&r, 8);
    if (v != UINT64_MAX && v >= UNLIMITED)
        return -1;
    msg->max_sessions = v == UINT64_MAX ? UNLIMITED : v;
#else
    msg->max_sessions = get_be(&r, 8);
#endif
    msg->tier = get_be(&r, 1);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(quota, struct quota, encode_quota, decode_quota);
CW_CONSTANTS(struct quota, max_sessions, 0, 1000, UNLIMITED);
