/* The checksum of TCP and UDP. */
#pragma once

#include "capture/ip.h"

typedef enum {
    CW_CHECKSUM_UNKNOWN, /* absent, left to the network card, or over bytes that were cut */
    CW_CHECKSUM_GOOD,
    CW_CHECKSUM_BAD,
} CwChecksum;

/* Checks a packet whose payload is a TCP or UDP header, with the checksum at `offset`, and data. */
CwChecksum cw_checksum_verify(const CwIpPacket *packet, gsize offset);
