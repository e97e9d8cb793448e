/* An agreed case, written out as a vector that people can read. */
#pragma once

#include "engine/agreed.h"
#include "suite/recording.h"

/* `origin` is as for cw_recorded_new(). NULL if a vector can carry neither its value nor its bytes.
 */
CwRecorded *cw_transcript_new(const CwAgreed *agreed, const CwMessage *message, guint reference,
                              const char *origin);
