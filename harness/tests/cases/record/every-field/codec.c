/* One member of each sort that a vector can give. */
#include <crosswire.h>

#include <errno.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum kind { KIND_PING = 1, KIND_PONG };

struct status {
    enum kind kind;
    int error;
    char *comment;
    uint8_t token[3];
    struct sockaddr_in peer;
    union {
        struct {
            uint8_t seq;
        } ping;
        bool pong;
    } body;
    uint8_t feature_count;
    char (*features)[8];
};

enum { HEAD = 13, NO_COMMENT = 0xff };

static long encode(const struct status *msg, void *wire, size_t capacity)
{
    size_t features = msg->feature_count * sizeof *msg->features;
    size_t comment = msg->comment ? strlen(msg->comment) : 0;
    uint8_t *at = wire;

    if (comment >= NO_COMMENT || capacity < HEAD + 1 + comment + features)
        return -1;
    at[0] = (uint8_t)(msg->kind << 4 | (msg->error == EOPNOTSUPP));
    at[1] = msg->kind == KIND_PING ? msg->body.ping.seq : msg->body.pong;
    memcpy(at + 2, msg->token, 3);
    memcpy(at + 5, &msg->peer.sin_addr, 4);
    memcpy(at + 9, &msg->peer.sin_port, 2);
    at[11] = msg->comment ? (uint8_t)comment : NO_COMMENT;
    at[12] = msg->feature_count;
    memcpy(at + HEAD, msg->comment ? msg->comment : "", comment);
    for (size_t i = 0; i < msg->feature_count; i++)
        strncpy((char *)at + HEAD + comment + 8 * i, msg->features[i], 8);
    return (long)(HEAD + comment + features);
}

static long decode(struct status *msg, const void *wire, size_t length)
{
    const uint8_t *at = wire;
    size_t comment = length < HEAD || at[11] == NO_COMMENT ? 0 : at[11];

    if (length < HEAD || length != HEAD + comment + 8U * at[12])
        return -1;
    msg->kind = at[0] >> 4;
    msg->error = at[0] & 1 ? EOPNOTSUPP : 0;
    if (msg->kind == KIND_PING)
        msg->body.ping.seq = at[1];
    else
        msg->body.pong = at[1];
    memcpy(msg->token, at + 2, 3);
    msg->peer.sin_family = AF_INET;
    memcpy(&msg->peer.sin_addr, at + 5, 4);
    memcpy(&msg->peer.sin_port, at + 9, 2);
    msg->comment = at[11] == NO_COMMENT ? NULL : strndup((const char *)at + HEAD, comment);
    msg->feature_count = at[12];
    msg->features = calloc(at[12] + 1U, 8);
    memcpy(msg->features, at + HEAD + comment, 8U * at[12]);
    return (long)length;
}

static void release(struct status *msg)
{
    free(msg->comment);
    free(msg->features);
}

CW_MESSAGE(status, struct status, encode, decode, .release = release);
CW_CONSTANTS(struct status, error, 0, EOPNOTSUPP);
CW_COUNT(struct status, features, feature_count);
CW_CASE(struct status, body.ping, kind, KIND_PING);
CW_CASE(struct status, body.pong, kind, KIND_PONG);
