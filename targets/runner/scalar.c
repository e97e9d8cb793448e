#include "runner.h"

#include <netinet/in.h>
#include <sys/un.h>

/* Where bit `bit` of a field's value lies, counted in whole bytes from the lowest bit. */
static size_t position(const struct cw_rt_node *node, uint32_t width, uint32_t bit)
{
    bool big = node->flags & (CW_NODE_BIG | CW_NODE_LITTLE) ? node->flags & CW_NODE_BIG
                                                            : BYTE_ORDER == BIG_ENDIAN;

    return big ? (node->bit_offset + width - 1 - bit) ^ 7 : node->bit_offset + bit;
}

static uint32_t width_of(const struct cw_rt_node *node)
{
    return node->bit_size ? node->bit_size : node->size * 8;
}

uint64_t cw_rt_load_odd(const struct cw_rt_node *node, const uint8_t *at)
{
    uint32_t width = width_of(node);
    uint32_t step = node->bit_size ? 1 : 8;
    uint64_t number = 0;

    for (uint32_t bit = 0; bit < width; bit += step) {
        size_t place = position(node, width, bit);

        number |= (uint64_t)(at[place / 8] >> place % 8 & ((1 << step) - 1)) << bit;
    }
    if (node->flags & CW_NODE_SIGNED && width > 0 && width < 64 && number >> (width - 1))
        number |= UINT64_MAX << width;
    return number;
}

void cw_rt_store(const struct cw_rt_node *node, uint8_t *at, uint64_t number)
{
    uint32_t width = width_of(node);
    uint32_t step = node->bit_size ? 1 : 8;
    unsigned mask = (1U << step) - 1;

    if (step == 8 && !(node->flags & (CW_NODE_BIG | CW_NODE_LITTLE))) {
        const uint8_t *bytes = (const uint8_t *)&number;

        memcpy(at, bytes + (BYTE_ORDER == BIG_ENDIAN ? sizeof number - node->size : 0), node->size);
        return;
    }

    for (uint32_t bit = 0; bit < width; bit += step) {
        size_t place = position(node, width, bit);

        at[place / 8] &= (uint8_t) ~(mask << place % 8);
        at[place / 8] |= (uint8_t)((number >> bit & mask) << place % 8);
    }
}

union address {
    sa_family_t family;
    struct sockaddr_in inet;
    struct sockaddr_in6 inet6;
    struct sockaddr_un local;
};

/* The parts of each form after the family, in the order in which they travel. */
static const struct part {
    uint8_t offset, size;
} parts[][4] = {
    [CW_ADDRESS_INET] = { { offsetof(struct sockaddr_in, sin_port), 2 },
                          { offsetof(struct sockaddr_in, sin_addr), 4 } },
    [CW_ADDRESS_INET6] = { { offsetof(struct sockaddr_in6, sin6_port), 2 },
                           { offsetof(struct sockaddr_in6, sin6_addr), 16 },
                           { offsetof(struct sockaddr_in6, sin6_flowinfo), 4 },
                           { offsetof(struct sockaddr_in6, sin6_scope_id), 4 } },
    [CW_ADDRESS_UNIX] = { { offsetof(struct sockaddr_un, sun_path),
                            sizeof(struct sockaddr_un) - offsetof(struct sockaddr_un, sun_path) } },
};

enum { ADDRESS_HEADER = 3, PARTS = 4 };

static uint8_t form_of(const struct cw_rt_node *node, sa_family_t family)
{
    if (node->storage != CW_ADDRESS_ANY)
        return (uint8_t)node->storage;
    if (family == AF_INET)
        return CW_ADDRESS_INET;
    if (family == AF_INET6 && node->size >= sizeof(struct sockaddr_in6))
        return CW_ADDRESS_INET6;
    return family == AF_UNIX ? CW_ADDRESS_UNIX : CW_ADDRESS_ANY;
}

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

size_t cw_rt_load_address(const struct cw_rt_node *node, const uint8_t *at, uint8_t *flat)
{
    union address address;
    size_t length = ADDRESS_HEADER;

    /* A pointer to a plain sockaddr leads to no more than its family needs. */
    memset(&address, 0, sizeof address);
    memcpy(&address, at, sizeof address.family);
    flat[0] = form_of(node, address.family);
    flat[1] = (uint8_t)(address.family >> 8);
    flat[2] = (uint8_t)address.family;
    for (size_t i = 0; i < PARTS && parts[flat[0]][i].size > 0; i++) {
        const struct part *part = &parts[flat[0]][i];
        size_t size = smaller(part->size, node->size - part->offset);

        if (flat[0] == CW_ADDRESS_UNIX)
            size = strnlen((const char *)at + part->offset, size);
        memcpy(flat + length, at + part->offset, size);
        length += size;
    }
    if (flat[0] == CW_ADDRESS_INET6) {
        uint32_t scope = 0;

        memcpy(&scope, flat + length - sizeof scope, sizeof scope);
        scope = htobe32(scope);
        memcpy(flat + length - sizeof scope, &scope, sizeof scope);
    }
    return length;
}

void cw_rt_store_address(const struct cw_rt_node *node, uint8_t *at, const uint8_t *flat,
                         size_t length)
{
    union address address;
    size_t used = ADDRESS_HEADER;

    memset(at, 0, node->size);
    if (length < ADDRESS_HEADER || flat[0] > CW_ADDRESS_UNIX)
        return;
    memset(&address, 0, sizeof address);
    address.family = (sa_family_t)(flat[1] << 8 | flat[2]);
    for (size_t i = 0; i < PARTS; i++) {
        const struct part *part = &parts[flat[0]][i];
        size_t size = smaller(part->size, length - used);

        memcpy((uint8_t *)&address + part->offset, flat + used, size);
        used += size;
    }
    if (flat[0] == CW_ADDRESS_INET6)
        address.inet6.sin6_scope_id = be32toh(address.inet6.sin6_scope_id);
    memcpy(at, &address, smaller(sizeof address, node->size));
}
