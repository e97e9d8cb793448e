#include "capture/history.h"

#include <string.h>
#include <sys/mman.h>

enum { RING_SIZE = 8 * 1024 * 1024, MAX_RECORD = RING_SIZE / 8, MAX_RECORDS_SEARCHED = 4096 };

/* In the ring, each is followed by its bytes. */
typedef struct {
    CwHistoryMark previous;
    guint64 position;
    gsize length;
} Record;

/* One ring for all streams: no allocation, and the same memory for any number of connections. */
struct CwHistory {
    guint64 written; /* a mark is the value that this had; it starts past 0 */
    guint8 ring[RING_SIZE];
};

/* Mapped, so that a small capture pays only for the pages that it fills. */
CwHistory *cw_history_new(void)
{
    CwHistory *history =
        mmap(NULL, sizeof *history, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (history == MAP_FAILED)
        g_error("out of memory");

    history->written = 2 * (guint64)RING_SIZE;
    return history;
}

void cw_history_free(CwHistory *history)
{
    munmap(history, sizeof *history);
}

void cw_history_add(CwHistory *history, CwHistoryMark *mark, guint64 position, const guint8 *bytes,
                    gsize length)
{
    Record record = { *mark, position, MIN(length, MAX_RECORD) };
    gsize room = RING_SIZE - history->written % RING_SIZE;

    if (sizeof record + record.length > room)
        history->written += room;

    guint8 *at = history->ring + history->written % RING_SIZE;
    memcpy(at, &record, sizeof record);
    memcpy(at + sizeof record, bytes, record.length);
    *mark = history->written;
    history->written += sizeof record + record.length;
}

gboolean cw_history_contradicts(const CwHistory *history, CwHistoryMark mark, guint64 position,
                                const guint8 *bytes, gsize length)
{
    for (guint i = 0; i < MAX_RECORDS_SEARCHED && history->written - mark <= RING_SIZE; i++) {
        const guint8 *at = history->ring + mark % RING_SIZE;
        Record record;

        memcpy(&record, at, sizeof record);
        guint64 start = MAX(position, record.position);
        guint64 end = MIN(position + length, record.position + record.length);
        if (start < end && memcmp(at + sizeof record + (start - record.position),
                                  bytes + (start - position), end - start) != 0)
            return TRUE;
        if (record.position <= position)
            break;
        mark = record.previous;
    }
    return FALSE;
}
