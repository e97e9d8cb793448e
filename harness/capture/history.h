/* The bytes that all TCP streams delivered last, kept to notice a retransmission that differs. */
#pragma once

#include <glib.h>

typedef struct CwHistory CwHistory;

/* Where one stream's latest bytes are. A new stream's is 0. */
typedef guint64 CwHistoryMark;

CwHistory *cw_history_new(void);
void cw_history_free(CwHistory *history);

/* Adds bytes of a stream, at a later `position` than all that it added before. */
void cw_history_add(CwHistory *history, CwHistoryMark *mark, guint64 position, const guint8 *bytes,
                    gsize length);

/* Whether any of these bytes is remembered with another value. */
gboolean cw_history_contradicts(const CwHistory *history, CwHistoryMark mark, guint64 position,
                                const guint8 *bytes, gsize length);
