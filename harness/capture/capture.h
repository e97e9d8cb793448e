/* The one reader of captures: from a file to streams of bytes, in one pass and bounded memory. */
#pragma once

#include "capture/losses.h"

/* What messages call the capture at `path`. */
const char *cw_capture_name(const char *path);

/*
 * Reads a capture ("-" is standard input) into `sink`. It fails, before any chunk, only if the
 * file cannot be opened or is no capture; all that goes wrong later is added to `losses`.
 */
gboolean cw_capture_read(const char *path, const CwStreamSink *sink, CwLosses *losses,
                         GError **error);
