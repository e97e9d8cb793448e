/* Heartbeat sent from a worker to its controller. */
#include <crosswire.h>

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct heartbeat {
    uint32_t node;
    uint16_t cores;
    unsigned long free_pages;
    int16_t nice;
    char host[16];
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

static long encode_heartbeat(const struct heartbeat *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_be(&w, msg->node, sizeof msg->node);
    put_be(&w, msg->cores, sizeof msg->cores);
#ifdef FIXED
    put_be(&w, msg->free_pages, sizeof(uint64_t));
#else
    put_be(&w, msg->free_pages, sizeof msg->free_pages);
#endif
    put_be(&w, (uint16_t)msg->nice, sizeof msg->nice);
    put_text(&w, msg->host, sizeof msg->host);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_heartbeat(struct heartbeat *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->node = get_be(&r, sizeof msg->node);
    msg->cores = get_be(&r, sizeof msg->cores);
#ifdef FIXED
    uint64_t v = get_be(&r, sizeof(uint64_t));
    msg->free_pages = v;
    if (msg->free_pages != v)
        return -1;
#else
    msg->free_pages = get_be(&r, sizeof msg->free_pages);
#endif
    msg->nice = (int16_t)get_be(&r, sizeof msg->nice);
    get_text(&r, msg->host, sizeof msg->host);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(heartbeat, struct heartbeat, encode_heartbeat, decode_heartbeat);
