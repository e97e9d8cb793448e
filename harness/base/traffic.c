#include "base/traffic.h"

CwTraffic *cw_traffic_new(void)
{
    CwTraffic *traffic = g_new0(CwTraffic, 1);

    traffic->ports[CW_TRANSPORT_TCP] = g_array_new(FALSE, FALSE, sizeof(CwPortRange));
    traffic->ports[CW_TRANSPORT_UDP] = g_array_new(FALSE, FALSE, sizeof(CwPortRange));
    traffic->length_unit = 1;
    traffic->ignored_ids = g_array_new(FALSE, FALSE, sizeof(guint64));
    return traffic;
}

void cw_traffic_free(CwTraffic *traffic)
{
    g_array_unref(traffic->ports[CW_TRANSPORT_TCP]);
    g_array_unref(traffic->ports[CW_TRANSPORT_UDP]);
    g_clear_pointer(&traffic->delimiter, g_bytes_unref);
    g_array_unref(traffic->ignored_ids);
    g_free(traffic);
}

static gboolean has_port(const GArray *ranges, guint16 port)
{
    for (guint i = 0; i < ranges->len; i++) {
        const CwPortRange *range = &g_array_index(ranges, CwPortRange, i);
        if (port >= range->first && port <= range->last)
            return TRUE;
    }
    return FALSE;
}

gboolean cw_traffic_matches(const CwTraffic *traffic, CwTransport transport, guint16 port,
                            guint16 other_port)
{
    if (traffic->ports[CW_TRANSPORT_TCP]->len == 0 && traffic->ports[CW_TRANSPORT_UDP]->len == 0)
        return TRUE;
    return has_port(traffic->ports[transport], port) ||
           has_port(traffic->ports[transport], other_port);
}

gboolean cw_traffic_ignores(const CwTraffic *traffic, guint64 id)
{
    for (guint i = 0; i < traffic->ignored_ids->len; i++) {
        if (g_array_index(traffic->ignored_ids, guint64, i) == id)
            return TRUE;
    }
    return FALSE;
}

const char *cw_transport_name(CwTransport transport)
{
    return transport == CW_TRANSPORT_TCP ? "tcp" : "udp";
}
