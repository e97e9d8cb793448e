/* The blocks of a pcapng file. libpcap refuses those whose interfaces are not all alike. */
#pragma once

#include "capture/packet.h"

#include <stdio.h>

#define CW_PCAPNG_MAGIC 0x0a0d0d0aU

typedef struct CwPcapng CwPcapng;

/* Reads the first section's header. The stream stays the caller's. */
CwPcapng *cw_pcapng_open(FILE *stream, GError **error);
void cw_pcapng_free(CwPcapng *pcapng);

/* Returns FALSE at the end of the file, and sets `error` too if it ends in damage. */
gboolean cw_pcapng_next(CwPcapng *pcapng, CwPacket *packet, GError **error);
