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

char *cw_stream_name(const CwStream *stream)
{
    char source[CW_ENDPOINT_TEXT_SIZE];
    char destination[CW_ENDPOINT_TEXT_SIZE];

    return g_strdup_printf("%s %s > %s", cw_transport_name(stream->connection->transport),
                           cw_endpoint_format(cw_stream_source(stream), source),
                           cw_endpoint_format(cw_stream_destination(stream), destination));
}
