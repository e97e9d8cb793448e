#include "capture/stream.h"

#include <arpa/inet.h>

char *cw_endpoint_format_address(const CwEndpoint *endpoint, char text[CW_ENDPOINT_TEXT_SIZE])
{
    inet_ntop(endpoint->version == 4 ? AF_INET : AF_INET6, endpoint->address, text,
              CW_ENDPOINT_TEXT_SIZE);
    return text;
}

char *cw_endpoint_format(const CwEndpoint *endpoint, char text[CW_ENDPOINT_TEXT_SIZE])
{
    char address[CW_ENDPOINT_TEXT_SIZE];

    g_snprintf(text, CW_ENDPOINT_TEXT_SIZE, endpoint->version == 4 ? "%s:%u" : "[%s]:%u",
               cw_endpoint_format_address(endpoint, address), endpoint->port);
    return text;
}

char *cw_ends_name(CwTransport transport, const CwEndpoint *source, const CwEndpoint *destination)
{
    char from[CW_ENDPOINT_TEXT_SIZE];
    char to[CW_ENDPOINT_TEXT_SIZE];

    return g_strdup_printf("%s %s > %s", cw_transport_name(transport),
                           cw_endpoint_format(source, from), cw_endpoint_format(destination, to));
}

char *cw_stream_name(const CwStream *stream)
{
    return cw_ends_name(stream->connection->transport, cw_stream_source(stream),
                        cw_stream_destination(stream));
}
