/* Interface counters, one name and number per line. */
#include <crosswire.h>

#include <inttypes.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct traffic {
    uint16_t ifindex;
    uint32_t packets;
    uint64_t octets;
    uint32_t errors;
};

struct reader {
    const uint8_t *at;
    size_t left;
    bool failed;
};

static void get_line(struct reader *r, const char *key, char *value, size_t size)
{
    const uint8_t *end = r->failed ? NULL : memchr(r->at, '\n', r->left);
    size_t k = strlen(key), n = end ? (size_t)(end - r->at) : 0;

    value[0] = '\0';
    if (n <= k || n - k >= size || memcmp(r->at, key, k) != 0) {
        r->failed = true;
        return;
    }
    memcpy(value, r->at + k, n - k);
    value[n - k] = '\0';
    r->at += n + 1;
    r->left -= n + 1;
}

static long encode_traffic(const struct traffic *msg, void *wire, size_t capacity)
{
    int n = snprintf(wire, capacity,
                     "ifindex %u\npackets %" PRIu32 "\noctets %" PRIu64 "\nerrors %" PRIu32 "\n",
                     (unsigned)msg->ifindex, msg->packets, msg->octets, msg->errors);

    return n < 0 || (size_t)n >= capacity ? -1 : n;
}

static long decode_traffic(struct traffic *msg, const void *wire, size_t length)
{
    struct reader r = { wire, length, false };
    char text[24];

    get_line(&r, "ifindex ", text, sizeof text);
    msg->ifindex = strtoul(text, NULL, 10);
    get_line(&r, "packets ", text, sizeof text);
    msg->packets = strtoul(text, NULL, 10);
    get_line(&r, "octets ", text, sizeof text);
#ifdef FIXED
    msg->octets = strtoull(text, NULL, 10);
#else
    msg->octets = strtoul(text, NULL, 10);
#endif
    get_line(&r, "errors ", text, sizeof text);
    msg->errors = strtoul(text, NULL, 10);
    return r.failed ? -1 : (long)(length - r.left);
}

CW_MESSAGE(traffic, struct traffic, encode_traffic, decode_traffic);
