#include "framing/frame.h"

CwOrigin *cw_origin_new(const CwStream *stream)
{
    CwOrigin *origin = g_new0(CwOrigin, 1);

    origin->transport = stream->connection->transport;
    origin->connection = stream->connection->number;
    origin->source = *cw_stream_source(stream);
    origin->destination = *cw_stream_destination(stream);
    origin->from_start = stream->from_start;
    origin->to_client = stream->direction != 0;
    return cw_origin_ref(origin);
}

void cw_origin_unref(CwOrigin *origin)
{
    if (--origin->references == 0)
        g_free(origin);
}

char *cw_origin_name(const CwOrigin *origin)
{
    return cw_ends_name(origin->transport, &origin->source, &origin->destination);
}
