/* The packets of a pcap or pcapng file. */
#pragma once

#include "capture/input.h"
#include "capture/packet.h"

typedef struct CwCaptureFile CwCaptureFile;

/* Fails if the input, which must outlive the file, is no capture. `name` is for that error. */
CwCaptureFile *cw_capture_file_open(CwInput *input, const char *name, GError **error);
void cw_capture_file_free(CwCaptureFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCaptureFile, cw_capture_file_free)

/* Returns FALSE at the end of the file, and sets `error` too if it ends in damage. */
gboolean cw_capture_file_next(CwCaptureFile *file, CwPacket *packet, GError **error);
