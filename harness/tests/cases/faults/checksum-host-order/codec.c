/* Map segment with a trailing integrity check. */
#include <crosswire.h>

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct segment {
    uint8_t layer;
    char label[12];
    int64_t anchor;
    uint8_t lanes;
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

static uint32_t mix(uint32_t sum, const void *data, size_t n)
{
    const uint8_t *p = data;

    while (n--)
        sum = sum * 65599 + *p++;
    return sum;
}

static uint32_t digest(const struct segment *msg)
{
    uint32_t sum = 1;

    sum = mix(sum, &msg->layer, sizeof msg->layer);
    sum = mix(sum, msg->label, strnlen(msg->label, sizeof msg->label));
#ifdef FIXED
    uint64_t v = htole64((uint64_t)msg->anchor);
    sum = mix(sum, &v, sizeof v);
#else
    sum = mix(sum, &msg->anchor, sizeof msg->anchor);
#endif
    return mix(sum, &msg->lanes, sizeof msg->lanes);
}

static long encode_segment(const struct segment *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_be(&w, msg->layer, 1);
    put_text(&w, msg->label, sizeof msg->label);
    put_be(&w, (uint64_t)msg->anchor, 8);
    put_be(&w, msg->lanes, 1);
    put_be(&w, digest(msg), 4);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_segment(struct segment *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->layer = get_be(&r, 1);
    get_text(&r, msg->label, sizeof msg->label);
    msg->anchor = (int64_t)get_be(&r, 8);
    msg->lanes = get_be(&r, 1);
    if (get_be(&r, 4) != digest(msg))
        return -1;
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(segment, struct segment, encode_segment, decode_segment);
