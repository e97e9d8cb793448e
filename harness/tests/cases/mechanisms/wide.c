/* Faults that are hard to see: among many fields, and in values that some targets cannot hold. */
#include "../wire.h"

#define TEN(X, prefix) \
    X(prefix##0)       \
    X(prefix##1)       \
    X(prefix##2)       \
    X(prefix##3) X(prefix##4) X(prefix##5) X(prefix##6) X(prefix##7) X(prefix##8) X(prefix##9)
#define FIFTY(X, prefix) \
    TEN(X, prefix##0) TEN(X, prefix##1) TEN(X, prefix##2) TEN(X, prefix##3) TEN(X, prefix##4)
#define MEMBER(name) uint32_t name;
#define CODE(name) BE(msg->name);

struct wide {
    FIFTY(MEMBER, a) FIFTY(MEMBER, b) uint16_t odd;
    FIFTY(MEMBER, c) uint64_t cut;
    FIFTY(MEMBER, d)
};
CODEC(wide)
{
    FIFTY(CODE, a)
    FIFTY(CODE, b)
    RAW(msg->odd);
    FIFTY(CODE, c)
    msg->cut = number(wire, (size_t)msg->cut, 8, true);
    FIFTY(CODE, d)
}

struct high_half {
    size_t size;
};
CODEC(high_half)
{
    uint32_t high = (uint32_t)((uint64_t)msg->size >> 32);
    uint32_t low = (uint32_t)msg->size;

    RAW(high);
    BE(low);
    msg->size = (size_t)((uint64_t)high << 32 | low);
}
