#include "runner.h"

enum { BUCKETS = 4096 };

struct known {
    struct known *next;
    uint64_t key;
    struct cw_connection connection;
};

static struct known *buckets[BUCKETS];

void cw_rt_reply_negative(long long result)
{
    if (result == CW_FAILED)
        cw_rt_reply(CW_STATUS_FAILED, cw_rt_reason, strlen(cw_rt_reason));
    else if (result == CW_FOREIGN)
        cw_rt_reply(CW_STATUS_FOREIGN, NULL, 0);
    else
        cw_rt_reply(result == CW_MORE ? CW_STATUS_MORE : CW_STATUS_REFUSED, NULL, 0);
}

void cw_rt_cut_frames(const uint8_t *bytes, size_t length)
{
    static struct cw_rt_buffer lengths;
    cw_frame_function frame = (cw_frame_function)cw_rt_hook(CW_IS_FRAME);
    long result = frame ? CW_MORE : cw_failed("the adapter has no CW_FRAME");

    cw_rt_shared->phase = CW_PHASE_DECODE;
    lengths.length = 0;
    for (size_t done = 0; frame && done < length; done += (size_t)result) {
        result = frame(bytes + done, length - done);
        if (result <= 0)
            break;
        cw_rt_put_word(&lengths, (uint64_t)result);
    }
    if (lengths.length > 0)
        cw_rt_reply(CW_STATUS_OK, lengths.bytes, lengths.length);
    else
        cw_rt_reply_negative(result);
}

static struct known **find(uint64_t key)
{
    struct known **link = &buckets[key % BUCKETS];

    while (*link && (*link)->key != key)
        link = &(*link)->next;
    return link;
}

void cw_rt_identify(uint64_t connection, uint32_t direction, const uint8_t *wire, size_t length)
{
    static cw_identify_function identify;
    struct known **link = find(connection);

    if (!identify)
        identify = (cw_identify_function)cw_rt_hook(CW_IS_IDENTIFY);
    if (!*link) {
        *link = cw_rt_allocate(sizeof **link);
        (*link)->key = connection;
    }
    cw_rt_shared->phase = CW_PHASE_DECODE;

    long long id = identify
                       ? identify(wire, length, (enum cw_direction)direction, &(*link)->connection)
                       : cw_failed("the adapter has no CW_IDENTIFY");
    uint64_t word = htole64((uint64_t)id);
    if (id < 0)
        cw_rt_reply_negative(id);
    else
        cw_rt_reply(CW_STATUS_OK, &word, sizeof word);
}

void cw_rt_forget(uint64_t connection)
{
    struct known **link = find(connection);
    struct known *known = *link;

    if (known)
        *link = known->next;
    free(known);
    cw_rt_reply(CW_STATUS_OK, NULL, 0);
}
