/*
 * A small protocol between a controller and its agents. A frame is a 32-bit length
 * of the rest, a 16-bit type and the fields, all big-endian. -DFAULTY builds it with
 * two common mistakes.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum message_type { MSG_STATUS = 1, MSG_JOB = 2 };
enum node_state { STATE_DOWN, STATE_IDLE, STATE_BUSY };

struct status {
    uint32_t id;
#ifdef FAULTY
    long uptime;
#else
    int64_t uptime;
#endif
    uint16_t cores;
    enum node_state state;
};

struct job {
    uint32_t id;
    uint32_t memory_mib;
    uint64_t submitted_at;
    char *command;
    char **features;
    uint8_t feature_count;
};

/* Each returns the length of the frame, or -1. */
long encode_status(const struct status *status, void *wire, size_t capacity);
long decode_status(struct status *status, const void *wire, size_t length);
long encode_job(const struct job *job, void *wire, size_t capacity);
long decode_job(struct job *job, const void *wire, size_t length);

void release_job(struct job *job);
