#include "protocol.h"

#include "../cursor.h"

#include <stdlib.h>

enum { LENGTH_SIZE = 4, TYPE_SIZE = 2, TEXT_LENGTH_SIZE = 2 };

static struct writer begin_frame(void *wire, size_t capacity, enum message_type type)
{
    struct writer out = { .start = wire, .capacity = capacity };

    put_number(&out, 0, LENGTH_SIZE);
    put_number(&out, type, TYPE_SIZE);
    return out;
}

static long end_frame(const struct writer *out)
{
    struct writer length = { .start = out->start, .capacity = out->capacity };

    put_number(&length, out->used - LENGTH_SIZE, LENGTH_SIZE);
    return written(out);
}

static struct reader open_frame(const void *wire, size_t length, enum message_type type)
{
    struct reader in = { .start = wire, .length = length };
    uint64_t rest = get_number(&in, LENGTH_SIZE);
    uint64_t found = get_number(&in, TYPE_SIZE);

    in.failed |= rest != length - LENGTH_SIZE || found != type;
    return in;
}

static void put_text(struct writer *out, const char *text)
{
    if (text == NULL || strlen(text) > UINT16_MAX) {
        out->failed = true;
        return;
    }
    put_number(out, strlen(text), TEXT_LENGTH_SIZE);
    put_bytes(out, text, strlen(text));
}

static char *get_text(struct reader *in)
{
    size_t length = (size_t)get_number(in, TEXT_LENGTH_SIZE);
    char *text = calloc(length + 1, 1);

    in->failed |= text == NULL;
    get_bytes(in, text, length);
    return text;
}

long encode_status(const struct status *status, void *wire, size_t capacity)
{
    struct writer out = begin_frame(wire, capacity, MSG_STATUS);

    put_number(&out, status->id, sizeof status->id);
    put_number(&out, (uint64_t)status->uptime, sizeof status->uptime);
    put_number(&out, status->cores, sizeof status->cores);
    put_number(&out, status->state, 1);
    return end_frame(&out);
}

long decode_status(struct status *status, const void *wire, size_t length)
{
    struct reader in = open_frame(wire, length, MSG_STATUS);

    status->id = (uint32_t)get_number(&in, sizeof status->id);
    status->uptime = (__typeof__(status->uptime))get_number(&in, sizeof status->uptime);
    status->cores = (uint16_t)get_number(&in, sizeof status->cores);
    status->state = (enum node_state)get_number(&in, 1);
    return status->state <= STATE_BUSY ? consumed(&in) : -1;
}

long encode_job(const struct job *job, void *wire, size_t capacity)
{
    struct writer out = begin_frame(wire, capacity, MSG_JOB);

    put_number(&out, job->id, sizeof job->id);
#ifdef FAULTY
    put_bytes(&out, &job->memory_mib, sizeof job->memory_mib);
#else
    put_number(&out, job->memory_mib, sizeof job->memory_mib);
#endif
    put_number(&out, job->submitted_at, sizeof job->submitted_at);
    put_text(&out, job->command);
    put_number(&out, job->feature_count, sizeof job->feature_count);
    for (size_t i = 0; i < job->feature_count; i++)
        put_text(&out, job->features[i]);
    return end_frame(&out);
}

long decode_job(struct job *job, const void *wire, size_t length)
{
    struct reader in = open_frame(wire, length, MSG_JOB);

    job->id = (uint32_t)get_number(&in, sizeof job->id);
#ifdef FAULTY
    get_bytes(&in, &job->memory_mib, sizeof job->memory_mib);
#else
    job->memory_mib = (uint32_t)get_number(&in, sizeof job->memory_mib);
#endif
    job->submitted_at = get_number(&in, sizeof job->submitted_at);
    job->command = get_text(&in);

    uint8_t count = (uint8_t)get_number(&in, sizeof job->feature_count);
    job->features = calloc(count + 1U, sizeof *job->features);
    in.failed |= job->features == NULL;
    while (!in.failed && job->feature_count < count)
        job->features[job->feature_count++] = get_text(&in);
    if (in.failed)
        release_job(job);
    return consumed(&in);
}

void release_job(struct job *job)
{
    for (size_t i = 0; job->features != NULL && i < job->feature_count; i++)
        free(job->features[i]);
    free(job->features);
    free(job->command);
}
