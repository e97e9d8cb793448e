/*
 * A sample message with a portable codec. To check your own, include its header, call your encoder
 * and decoder from two functions like these, and add their files to crosswire.yaml.
 */
#include <crosswire.h>

#include <arpa/inet.h>
#include <stdint.h>
#include <string.h>

struct status {
    uint32_t id;
    uint16_t load;
};

enum { STATUS_LENGTH = 6 };

/* Returns the bytes written. */
static long encode_status(const struct status *msg, void *wire, size_t capacity)
{
    uint32_t id = htonl(msg->id);
    uint16_t load = htons(msg->load); /* take htons and ntohs away to see a finding */

    if (capacity < STATUS_LENGTH)
        return CW_MORE;
    memcpy(wire, &id, sizeof id);
    memcpy((char *)wire + sizeof id, &load, sizeof load);
    return STATUS_LENGTH;
}

/* Returns the bytes consumed, or -1 to refuse them. */
static long decode_status(struct status *msg, const void *wire, size_t length)
{
    if (length < STATUS_LENGTH)
        return CW_MORE;
    memcpy(&msg->id, wire, sizeof msg->id);
    memcpy(&msg->load, (const char *)wire + sizeof msg->id, sizeof msg->load);
    msg->id = ntohl(msg->id);
    msg->load = ntohs(msg->load);
    return STATUS_LENGTH;
}

CW_MESSAGE(status, struct status, encode_status, decode_status);
