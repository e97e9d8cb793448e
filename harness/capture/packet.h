/* One record of a capture file. */
#pragma once

#include "capture/span.h"

typedef struct {
    guint64 number; /* Wireshark's frame number */
    guint link_type;
    CwSpan data; /* lives until the next packet is read */
} CwPacket;
