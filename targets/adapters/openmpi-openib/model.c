/*
 * A model of the message with which Open MPI's openib component announced a port.
 * The struct is sent as it lies in memory, and the conversion to network order
 * skips three members. -DFIXED sends every member by itself.
 */
#include <crosswire.h>

#include "../cursor.h"

#include <endian.h>

struct modex {
    uint64_t subnet_id;
    uint16_t lid;
    uint16_t apm_lid;
    uint8_t mtu;
    uint32_t vendor_id;
    uint32_t vendor_part_id;
    uint8_t transport_type;
};

enum { PORT_COUNT = 1 };

#ifdef FIXED

static void put_port(struct writer *out, const struct modex *port)
{
    put_number(out, port->subnet_id, sizeof port->subnet_id);
    put_number(out, port->lid, sizeof port->lid);
    put_number(out, port->apm_lid, sizeof port->apm_lid);
    put_number(out, port->mtu, sizeof port->mtu);
    put_number(out, port->vendor_id, sizeof port->vendor_id);
    put_number(out, port->vendor_part_id, sizeof port->vendor_part_id);
    put_number(out, port->transport_type, sizeof port->transport_type);
}

static void get_port(struct reader *in, struct modex *port)
{
    port->subnet_id = get_number(in, sizeof port->subnet_id);
    port->lid = (uint16_t)get_number(in, sizeof port->lid);
    port->apm_lid = (uint16_t)get_number(in, sizeof port->apm_lid);
    port->mtu = (uint8_t)get_number(in, sizeof port->mtu);
    port->vendor_id = (uint32_t)get_number(in, sizeof port->vendor_id);
    port->vendor_part_id = (uint32_t)get_number(in, sizeof port->vendor_part_id);
    port->transport_type = (uint8_t)get_number(in, sizeof port->transport_type);
}

#else

enum { SENT_SIZE = offsetof(struct modex, transport_type) + 1 };

/* To network order, or back. */
static void convert(struct modex *port)
{
    port->subnet_id = htobe64(port->subnet_id);
    port->lid = htobe16(port->lid);
}

static void put_port(struct writer *out, const struct modex *port)
{
    struct modex converted;

    memcpy(&converted, port, sizeof converted);
    convert(&converted);
    put_bytes(out, &converted, SENT_SIZE);
}

static void get_port(struct reader *in, struct modex *port)
{
    get_bytes(in, port, SENT_SIZE);
    convert(port);
}

#endif

static long encode(const struct modex *port, void *wire, size_t capacity)
{
    struct writer out = { .start = wire, .capacity = capacity };

    put_number(&out, PORT_COUNT, 1);
    put_port(&out, port);
    return written(&out);
}

static long decode(struct modex *port, const void *wire, size_t length)
{
    struct reader in = { .start = wire, .length = length };

    if (get_number(&in, 1) != PORT_COUNT)
        return -1;
    get_port(&in, port);
    return consumed(&in);
}

CW_MESSAGE(modex, struct modex, encode, decode);
