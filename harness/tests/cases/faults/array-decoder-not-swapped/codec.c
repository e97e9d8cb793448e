/* Latency histogram, little-endian. */
#include <crosswire.h>

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define BUCKETS 5

struct histogram {
    uint32_t series;
    int64_t start_ns;
    uint32_t buckets[BUCKETS];
    uint16_t scale;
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

static long encode_histogram(const struct histogram *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_le(&w, msg->series, 4);
    put_le(&w, (uint64_t)msg->start_ns, 8);
    for (int i = 0; i < BUCKETS; i++)
        put_le(&w, msg->buckets[i], 4);
    put_le(&w, msg->scale, 2);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_histogram(struct histogram *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->series = get_le(&r, 4);
    msg->start_ns = (int64_t)get_le(&r, 8);
#ifdef FIXED
    for (int i = 0; i < BUCKETS; i++)
        msg->buckets[i] = get_le(&r, 4);
#else
    get_bytes(&r, msg->buckets, sizeof msg->buckets);
#endif
    msg->scale = get_le(&r, 2);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(histogram, struct histogram, encode_histogram, decode_histogram);
