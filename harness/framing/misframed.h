/* The findings of framing. Each is made once for a result, and counted after that. */
#pragma once

#include "finding/result.h"
#include "framing/frame.h"
#include "framing/ruler.h"

/* A frame of the capture `name` has the length field of `actual` where `stated` was due. */
void cw_misframed_report_length(CwResult *result, const char *name, const CwFrame *frame,
                                const CwRuler *stated, const CwRuler *actual);

/* The frame as it would be with the stated field. The caller owns it. */
GByteArray *cw_misframed_repair(const CwFrame *frame, const CwRuler *stated, const CwRuler *actual);

/* Bytes whose checksum failed are no message. */
void cw_misframed_report_damage(CwResult *result, const char *name, const CwOrigin *origin,
                                guint64 packet);

/* "a.pcap, frame 12, tcp 10.0.0.2:40000 > 10.0.0.1:7000". The caller frees it. */
char *cw_frame_place(const char *name, const CwOrigin *origin, guint64 packet);
