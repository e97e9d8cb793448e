/* All that crosswire needs to know. It reads the fields of each struct from debug information. */
#include <crosswire.h>

#include "protocol.h"

/* A name, the struct, and the real encoder and decoder. `.id` is how traffic identifies it. */
CW_MESSAGE(status, struct status, encode_status, decode_status, .id = MSG_STATUS);

/* This decoder allocates, so it has a function that frees. */
CW_MESSAGE(job, struct job, encode_job, decode_job, .id = MSG_JOB, .release = release_job);

/* C does not say how many elements a pointer leads to. */
CW_COUNT(struct job, features, feature_count);

/* `crosswire diff` passes over what differs from run to run. */
CW_VOLATILE(struct job, submitted_at);
