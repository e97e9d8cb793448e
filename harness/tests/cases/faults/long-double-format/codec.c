/* Partial result of a distributed sum, little-endian. */
#include <crosswire.h>

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct reduction {
    uint32_t job;
    uint64_t terms;
    long double total;
    int32_t rank;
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

#ifdef FIXED
static void put_real(struct writer *w, const long double *v)
{
    double d = (double)*v;
    uint64_t bits;

    memcpy(&bits, &d, sizeof bits);
    put_le(w, d != d ? UINT64_C(0x7ff8000000000000) : bits, 8);
}

static void get_real(struct reader *r, long double *v)
{
    uint64_t bits = get_le(r, 8);
    double d;

    memcpy(&d, &bits, sizeof d);
    *v = d;
}
#else
static void copy_le(void *dst, const void *src, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        size_t from = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? n - 1 - i : i;

        ((uint8_t *)dst)[i] = ((const uint8_t *)src)[from];
    }
}

static void put_real(struct writer *w, const long double *v)
{
    uint8_t slot[16] = { 0 };

    copy_le(slot, v, sizeof *v);
    put_bytes(w, slot, sizeof slot);
}

static void get_real(struct reader *r, long double *v)
{
    uint8_t slot[16] = { 0 };

    get_bytes(r, slot, sizeof slot);
    copy_le(v, slot, sizeof *v);
}
#endif

static long encode_reduction(const struct reduction *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_le(&w, msg->job, 4);
    put_le(&w, msg->terms, 8);
    put_real(&w, &msg->total);
    put_le(&w, (uint32_t)msg->rank, 4);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_reduction(struct reduction *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->job = get_le(&r, 4);
    msg->terms = get_le(&r, 8);
    get_real(&r, &msg->total);
    msg->rank = (int32_t)get_le(&r, 4);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(reduction, struct reduction, encode_reduction, decode_reduction);
