/* Sorts segments into connections, of which it remembers a bounded number. */
#pragma once

#include "capture/segment.h"

typedef struct CwConnections CwConnections;

/* `losses` must outlive it. */
CwConnections *cw_connections_new(const CwStreamSink *sink, CwLosses *losses);
/* Ends and closes all connections. */
void cw_connections_free(CwConnections *connections);

/* Returns FALSE once the sink has asked to stop. */
gboolean cw_connections_add(CwConnections *connections, const CwSegment *segment);

/* Delivers what is held back only because something earlier might still come. */
void cw_connections_flush(CwConnections *connections);
