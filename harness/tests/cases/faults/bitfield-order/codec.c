/* Publish request of a small message broker. */
#include <crosswire.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct delivery {
    uint8_t keep : 1;
    uint8_t level : 2;
    uint8_t repeat : 1;
    uint8_t kind : 4;
};

struct publish {
    uint16_t packet;
    struct delivery control;
    uint32_t expiry;
    char *topic;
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

static void put_string(struct writer *w, const char *s)
{
    size_t n = s ? strlen(s) : 0;

    if (n > UINT16_MAX - 1)
        w->failed = true;
    put_be(w, s ? n + 1 : 0, 2);
    if (s)
        put_bytes(w, s, n);
}

static char *get_string(struct reader *r)
{
    size_t size = (size_t)get_be(r, 2);
    char *s;

    if (size == 0)
        return NULL;
    if (size - 1 > r->left || !(s = calloc(size, 1))) {
        r->failed = true;
        return NULL;
    }
    get_bytes(r, s, size - 1);
    return s;
}

static long encode_publish(const struct publish *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_be(&w, msg->packet, 2);
#ifdef FIXED
    put_be(&w,
           msg->control.keep | msg->control.level << 1 | msg->control.repeat << 3 |
               msg->control.kind << 4,
           1);
#else
    put_bytes(&w, &msg->control, 1);
#endif
    put_be(&w, msg->expiry, 4);
    put_string(&w, msg->topic);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_publish(struct publish *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->packet = get_be(&r, 2);
#ifdef FIXED
    unsigned b = get_be(&r, 1);
    msg->control.keep = b & 1;
    msg->control.level = b >> 1 & 3;
    msg->control.repeat = b >> 3 & 1;
    msg->control.kind = b >> 4;
#else
    get_bytes(&r, &msg->control, 1);
#endif
    msg->expiry = get_be(&r, 4);
    msg->topic = get_string(&r);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(publish, struct publish, encode_publish, decode_publish);
