/* Forty messages with one faulty header. */
#include "../wire.h"

struct header {
    uint16_t kind;
    uint32_t sequence;
};

static void code_header(struct wire *wire, struct header *header)
{
    BE(header->kind);
    RAW(header->sequence);
}

#define MESSAGE(name)                    \
    struct name {                        \
        struct header header;            \
        uint8_t body;                    \
    };                                   \
    CODEC(name)                          \
    {                                    \
        code_header(wire, &msg->header); \
        BE(msg->body);                   \
    }
#define FIVE(prefix) \
    MESSAGE(prefix##0) MESSAGE(prefix##1) MESSAGE(prefix##2) MESSAGE(prefix##3) MESSAGE(prefix##4)
#define TWENTY(prefix) FIVE(prefix##0) FIVE(prefix##1) FIVE(prefix##2) FIVE(prefix##3)

TWENTY(request)
TWENTY(reply)
