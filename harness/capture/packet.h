/* One record of a capture file. */
#pragma once

#include "capture/slice.h"

typedef struct {
    guint64 number; /* Wireshark's frame number */
    guint link_type;
    CwSlice data; /* lives until the next packet is read */
} CwPacket;
