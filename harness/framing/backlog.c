#include "framing/backlog.h"

CwBacklog *cw_backlog_new(void)
{
    CwBacklog *backlog = g_new0(CwBacklog, 1);

    backlog->bytes = g_byte_array_new();
    backlog->marks = g_array_new(FALSE, FALSE, sizeof(CwMark));
    return backlog;
}

void cw_backlog_free(CwBacklog *backlog)
{
    g_byte_array_unref(backlog->bytes);
    g_array_unref(backlog->marks);
    g_free(backlog);
}

static void drop_taken(CwBacklog *backlog)
{
    g_byte_array_remove_range(backlog->bytes, 0, (guint)backlog->taken);
    g_array_remove_range(backlog->marks, 0, backlog->marks_taken);
    for (guint i = 0; i < backlog->marks->len; i++)
        g_array_index(backlog->marks, CwMark, i).end -= backlog->taken;
    backlog->taken = 0;
    backlog->marks_taken = 0;
}

void cw_backlog_append(CwBacklog *backlog, const CwChunk *chunk)
{
    /* Moving no more than was taken keeps the cost linear. */
    if (backlog->taken > 0 && backlog->taken >= cw_backlog_length(backlog))
        drop_taken(backlog);
    g_byte_array_append(backlog->bytes, chunk->bytes, (guint)chunk->length);

    CwMark mark = { backlog->bytes->len, { chunk->packet, chunk->damaged } };
    g_array_append_val(backlog->marks, mark);
}

CwSource cw_backlog_source(const CwBacklog *backlog, gsize length)
{
    const CwMark *mark = &g_array_index(backlog->marks, CwMark, backlog->marks_taken);
    CwSource source = mark->source;

    while (mark->end < backlog->taken + length) {
        mark++;
        source.packet = MAX(source.packet, mark->source.packet);
        source.damaged |= mark->source.damaged;
    }
    return source;
}

CwSource cw_backlog_take(CwBacklog *backlog, gsize length)
{
    CwSource source = cw_backlog_source(backlog, length);

    backlog->taken += length;
    while (backlog->marks_taken < backlog->marks->len &&
           g_array_index(backlog->marks, CwMark, backlog->marks_taken).end <= backlog->taken)
        backlog->marks_taken++;
    return source;
}
