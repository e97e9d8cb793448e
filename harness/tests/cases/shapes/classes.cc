/* An adapter in C++. -DFAULTY copies every `deep` number in host order. */
#include "../wire.h"

#include <array>
#include <map>
#include <string>
#include <vector>

#ifdef FAULTY
#define DEEP RAW
#else
#define DEEP BE
#endif

namespace store
{

enum class state : uint8_t { idle, busy = 7 };

struct header {
    uint16_t version = 3;
    uint8_t flags : 3;
};

struct object {
    std::string name;
    uint32_t deep;
};

struct update : header {
    state now;
    int error;
    std::array<uint16_t, 2> pair;
    std::vector<object> objects;
    std::map<int, int> cache;
    static const int limit = 300;
};

static void text(struct wire *wire, std::string &value)
{
    value.resize(number(wire, value.size(), 2, true));
    raw(wire, value.data(), value.size());
}

CODEC(update, .id = 4)
{
    BE(msg->version);
    msg->flags = number(wire, msg->flags, 1, true) & 7;
    BE(msg->now);
    BE(msg->error);
    for (uint16_t &half : msg->pair)
        BE(half);
    msg->objects.resize(number(wire, msg->objects.size(), 2, true));
    for (object &each : msg->objects) {
        text(wire, each.name);
        DEEP(each.deep);
    }
    wire->failed |= !msg->cache.empty();
}

CW_CONSTANTS(update, error, 0, -1, 2U);
CW_SEQUENCE(std::string);
CW_SEQUENCE(std::vector<object>);

} // namespace store
