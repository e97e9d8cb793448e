/* Extent record of a cache file, big-endian. */
#include <crosswire.h>

#include <arpa/inet.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct location {
    uint8_t shelf;
    uint16_t slot;
};

struct extent {
    uint32_t object;
    struct location where;
    uint64_t offset;
    uint32_t blocks;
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

static long encode_extent(const struct extent *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_be(&w, msg->object, 4);
#ifdef FIXED
    put_be(&w, msg->where.shelf, 1);
    put_be(&w, 0, 1);
    put_be(&w, msg->where.slot, 2);
#else
    struct location loc;
    loc.shelf = msg->where.shelf;
    loc.slot = htons(msg->where.slot);
    put_bytes(&w, &loc, sizeof loc);
#endif
    put_be(&w, msg->offset, 8);
    put_be(&w, msg->blocks, 4);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_extent(struct extent *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->object = get_be(&r, 4);
    msg->where.shelf = get_be(&r, 1);
    get_be(&r, 1);
    msg->where.slot = get_be(&r, 2);
    msg->offset = get_be(&r, 8);
    msg->blocks = get_be(&r, 4);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(extent, struct extent, encode_extent, decode_extent);
