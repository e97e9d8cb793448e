/*
 * Small protocols for traffic_test.c. A message is a letter, a length and that many bytes.
 * -DHOOKS adds functions that frame it, and that know a reply only from its request.
 */
#include <crosswire.h>

#include <stdint.h>

enum { HEADER = 2, MOST_NUMBERS = 4 };

struct numbers {
    uint8_t count;
    int64_t values[MOST_NUMBERS];
    uint8_t stamp;
};

struct offset {
    uint16_t offset;
};

static long measure(const uint8_t *wire, size_t length, char letter)
{
    if (length > 0 && wire[0] == 'G')
        return CW_FOREIGN;
    if (length > 0 && letter && wire[0] != (unsigned char)letter)
        return -1;
    return length < HEADER || length < (size_t)HEADER + wire[1] ? CW_MORE : HEADER + wire[1];
}

static long decode_numbers(struct numbers *msg, const void *wire, size_t length)
{
    const uint8_t *bytes = wire;
    long size = measure(bytes, length, 'n');

    if (size < 0)
        return size;
    if (bytes[1] % 8 != 1 || bytes[1] / 8 > MOST_NUMBERS)
        return -1;
    msg->stamp = bytes[HEADER];
    msg->count = bytes[1] / 8;
    for (int i = 0; i < msg->count * 8; i++)
        msg->values[i / 8] = (int64_t)((uint64_t)msg->values[i / 8] << 8 | bytes[HEADER + 1 + i]);
    return size;
}

/* Offsets are multiples of 1,000, and nothing else guards them. */
static long decode_offset(struct offset *msg, const void *wire, size_t length)
{
    const uint8_t *bytes = wire;
    long size = measure(bytes, length, 'o');

    if (size < 0)
        return size;
    msg->offset = (uint16_t)(bytes[HEADER] << 8 | bytes[HEADER + 1]);
    return bytes[1] == 2 && msg->offset % 1000 == 0 ? size : -1;
}

CW_MESSAGE(numbers, struct numbers, NULL, decode_numbers, .id = 'n');
CW_COUNT(struct numbers, values, count);
CW_VOLATILE(struct numbers, stamp);
CW_MESSAGE(offset, struct offset, NULL, decode_offset, .id = 'o');

#ifdef HOOKS
CW_MESSAGE(answer, struct offset, NULL, decode_offset, .id = 'n' + 256);

static long frame(const void *bytes, size_t available)
{
    return measure(bytes, available, 0);
}

static long long identify(const void *wire, size_t length, enum cw_direction direction,
                          struct cw_connection *connection)
{
    if (length < HEADER)
        return -1;
    if (direction == CW_TO_CLIENT)
        return connection->state[0] ? (long long)connection->state[0] + 256 : -1;
    return (long long)(connection->state[0] = *(const uint8_t *)wire);
}

CW_FRAME(frame);
CW_IDENTIFY(identify);
#endif
