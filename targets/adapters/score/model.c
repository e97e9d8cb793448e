/*
 * A model of a fragment's header in SCore's MPI over Myrinet: the fields that its
 * error message showed, and a CRC-32. The codec is portable; what fails is the link.
 * -DFIXED builds a receiver that uses the CRC to repair one flipped bit.
 */
#include <crosswire.h>

#include "../cursor.h"

struct fragment {
    uint32_t type;
    uint32_t sender;
    uint32_t total_size;
    uint32_t fragment_size;
    uint32_t offset;
};

enum { FIELD_SIZE = 4, CHECKED_SIZE = 5 * FIELD_SIZE, FRAME_SIZE = CHECKED_SIZE + FIELD_SIZE };

static uint32_t crc32_of(const uint8_t *bytes, size_t size)
{
    uint32_t crc = UINT32_MAX;

    for (size_t bit = 0; bit < 8 * size; bit++)
        crc = (crc >> 1) ^ (((crc ^ (uint32_t)(bytes[bit / 8] >> bit % 8)) & 1) ? 0xedb88320 : 0);
    return ~crc;
}

static bool is_intact(const uint8_t *frame)
{
    struct reader in = { .start = frame, .length = FRAME_SIZE, .used = CHECKED_SIZE };

    return get_number(&in, FIELD_SIZE) == crc32_of(frame, CHECKED_SIZE);
}

static bool repair(__attribute__((unused)) uint8_t *frame)
{
#ifdef FIXED
    for (size_t bit = 0; bit < 8 * FRAME_SIZE; bit++) {
        frame[bit / 8] ^= (uint8_t)(1U << bit % 8);
        if (is_intact(frame))
            return true;
        frame[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
#endif
    return false;
}

static long encode(const struct fragment *fragment, void *wire, size_t capacity)
{
    struct writer out = { .start = wire, .capacity = capacity };

    put_number(&out, fragment->type, FIELD_SIZE);
    put_number(&out, fragment->sender, FIELD_SIZE);
    put_number(&out, fragment->total_size, FIELD_SIZE);
    put_number(&out, fragment->fragment_size, FIELD_SIZE);
    put_number(&out, fragment->offset, FIELD_SIZE);
    put_number(&out, crc32_of(wire, out.used), FIELD_SIZE);
    return written(&out);
}

static long decode(struct fragment *fragment, const void *wire, size_t length)
{
    uint8_t frame[FRAME_SIZE];
    struct reader in = { .start = frame, .length = FRAME_SIZE };

    if (length < FRAME_SIZE)
        return CW_MORE;
    memcpy(frame, wire, FRAME_SIZE);
    if (!is_intact(frame) && !repair(frame))
        return -1;
    fragment->type = (uint32_t)get_number(&in, FIELD_SIZE);
    fragment->sender = (uint32_t)get_number(&in, FIELD_SIZE);
    fragment->total_size = (uint32_t)get_number(&in, FIELD_SIZE);
    fragment->fragment_size = (uint32_t)get_number(&in, FIELD_SIZE);
    fragment->offset = (uint32_t)get_number(&in, FIELD_SIZE);
    return FRAME_SIZE;
}

CW_MESSAGE(fragment, struct fragment, encode, decode);
