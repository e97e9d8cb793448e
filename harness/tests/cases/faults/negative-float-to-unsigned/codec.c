/* Actuator setpoint; real numbers travel as 16.16 fixed point. */
#include <crosswire.h>

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct setpoint {
    uint16_t actuator;
    uint8_t mode;
    float torque;
    uint32_t deadline_us;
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

static long encode_setpoint(const struct setpoint *msg, void *wire, size_t capacity)
{
    struct writer w = { wire, capacity, false };

    if (!(msg->torque > -32768.0f && msg->torque < 32768.0f))
        return -1;
    put_be(&w, msg->actuator, 2);
    put_be(&w, msg->mode, 1);
#ifdef FIXED
    put_be(&w, (uint32_t)(int32_t)(msg->torque * 65536.0f), 4);
#else
    put_be(&w, (uint32_t)(msg->torque * 65536.0f), 4);
#endif
    put_be(&w, msg->deadline_us, 4);
    return w.failed ? -1 : (long)(capacity - w.left);
}

static long decode_setpoint(struct setpoint *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };

    msg->actuator = get_be(&r, 2);
    msg->mode = get_be(&r, 1);
    msg->torque = (int32_t)get_be(&r, 4) / 65536.0;
    msg->deadline_us = get_be(&r, 4);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(setpoint, struct setpoint, encode_setpoint, decode_setpoint);
