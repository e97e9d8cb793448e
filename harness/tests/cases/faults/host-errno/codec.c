/* Reply to a remote file operation. */
#include <crosswire.h>

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct reply {
    uint16_t tag;
    uint8_t operation;
    int error;
    uint32_t transferred;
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
static const int codes[] = {
    0,      EPERM,     ENOENT,  EIO,        EACCES,    EEXIST, EINVAL,
    ENOSPC, ENOTEMPTY, ENODATA, EOPNOTSUPP, ETIMEDOUT, ESTALE,
};
#define NCODES (sizeof codes / sizeof codes[0])
#endif

static long encode_reply(const struct reply *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    put_le(&w, msg->tag, 2);
    put_le(&w, msg->operation, 1);
#ifdef FIXED
    size_t code = 0;
    while (code < NCODES && codes[code] != msg->error)
        code++;
    if (code == NCODES)
        return -1;
    put_le(&w, code, 4);
#else
    put_le(&w, (uint32_t)msg->error, 4);
#endif
    put_le(&w, msg->transferred, 4);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_reply(struct reply *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->tag = get_le(&r, 2);
    msg->operation = get_le(&r, 1);
#ifdef FIXED
    uint32_t code = get_le(&r, 4);
    if (code >= NCODES)
        return -1;
    msg->error = codes[code];
#else
    msg->error = (int32_t)get_le(&r, 4);
#endif
    msg->transferred = get_le(&r, 4);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(reply, struct reply, encode_reply, decode_reply);
CW_CONSTANTS(struct reply, error, 0, ENOENT, EOPNOTSUPP, ETIMEDOUT);
