#include "suite/traffic_keys.h"

#include "base/traffic.h"

enum { LARGEST_FRAME = G_MAXINT32 };

static gboolean read_port(const char *text, guint16 *port)
{
    g_autofree char *digits = g_strstrip(g_strdup(text));
    guint64 number = 0;
    gboolean is_valid = g_ascii_string_to_unsigned(digits, 10, 1, G_MAXUINT16, &number, NULL);

    *port = (guint16)number;
    return is_valid;
}

static gboolean read_ports(const CwYaml *mapping, const char *key, GArray *ports, GError **error)
{
    CwYaml *node = cw_yaml_get(mapping, key);

    for (guint i = 0; i < cw_yaml_count(node); i++) {
        const CwYaml *item = cw_yaml_item(node, i);
        const char *text = "";
        CwPortRange range;

        if (!cw_yaml_text(item, key, &text, error))
            return FALSE;

        g_auto(GStrv) ends = g_strsplit(text, "-", 2);

        if (!ends[0] || !read_port(ends[0], &range.first) ||
            !read_port(ends[1] ? ends[1] : ends[0], &range.last) || range.first > range.last)
            return cw_yaml_fail_value(item, key,
                                      "is not a port or a range of ports\n"
                                      "hint: ports run from 1 to 65535, as in [7000, 60001-60100]",
                                      error);
        g_array_append_val(ports, range);
    }
    return TRUE;
}

static gboolean read_u32(const CwYaml *mapping, const char *key, guint32 min, guint32 max,
                         guint32 *value, GError **error)
{
    guint64 wide = *value;
    gboolean is_valid = cw_yaml_unsigned(cw_yaml_get(mapping, key), key, min, max, &wide, error);

    *value = (guint32)wide;
    return is_valid;
}

static guint64 all_bits(const CwWireField *field)
{
    return G_MAXUINT64 >> (64 - 8 * MAX(field->size, 1));
}

static gboolean read_field(const CwYaml *node, const char *what, const char *const *keys,
                           CwWireField *field, GError **error)
{
    static const char *const orders[] = { "big", "little", NULL };
    guint order = 0;

    if (!node)
        return TRUE;
    if (!cw_yaml_mapping(node, what, keys, error) ||
        !read_u32(node, "offset", 0, LARGEST_FRAME, &field->offset, error) ||
        !read_u32(node, "size", 1, 8, &field->size, error) ||
        !cw_yaml_choice(cw_yaml_get(node, "order"), "order", orders, &order, error))
        return FALSE;
    if (field->size == 0)
        return cw_yaml_fail(node, error,
                            "%s has no size\nhint: write it as {offset: 0, size: 4, order: big}",
                            what);
    field->little_endian = order == 1;
    return cw_yaml_unsigned(cw_yaml_get(node, "mask"), "mask", 1, all_bits(field), &field->mask,
                            error);
}

static gboolean read_length(const CwYaml *node, CwTraffic *traffic, GError **error)
{
    static const char *const keys[] = { "offset", "size", "order", "add",
                                        "mask",   "unit", "last",  NULL };

    traffic->framing = CW_FRAMING_LENGTH;
    return read_field(node, "length", keys, &traffic->length, error) &&
           cw_yaml_signed(cw_yaml_get(node, "add"), "add", &traffic->length_add, error) &&
           read_u32(node, "unit", 1, G_MAXUINT16, &traffic->length_unit, error) &&
           cw_yaml_unsigned(cw_yaml_get(node, "last"), "last", 1, all_bits(&traffic->length),
                            &traffic->length_last, error);
}

static gboolean read_delimiter(const CwYaml *node, CwTraffic *traffic, GError **error)
{
    traffic->framing = CW_FRAMING_DELIMITER;
    return cw_yaml_bytes(node, "delimiter", &traffic->delimiter, error) &&
           (g_bytes_get_size(traffic->delimiter) > 0 ||
            cw_yaml_fail(node, error, "the delimiter is empty"));
}

static gboolean read_frame(const CwYaml *node, CwTraffic *traffic, GError **error)
{
    static const char *const names[] = { "datagram", "decoder", "adapter", NULL };
    static const CwFraming framings[] = { CW_FRAMING_DATAGRAM, CW_FRAMING_DECODER,
                                          CW_FRAMING_ADAPTER };
    guint choice = 0;

    if (!cw_yaml_choice(node, "frame", names, &choice, error))
        return FALSE;
    traffic->framing = framings[choice];
    return TRUE;
}

static gboolean read_framing(const CwYaml *mapping, CwTraffic *traffic, GError **error)
{
    const CwYaml *length = cw_yaml_get(mapping, "length");
    const CwYaml *size = cw_yaml_get(mapping, "size");
    const CwYaml *delimiter = cw_yaml_get(mapping, "delimiter");
    const CwYaml *frame = cw_yaml_get(mapping, "frame");

    if (!!length + !!size + !!delimiter + !!frame > 1)
        return cw_yaml_fail(mapping, error,
                            "this traffic is framed in more than one way\n"
                            "hint: keep one of length, size, delimiter and frame");
    if (length)
        return read_length(length, traffic, error);
    if (delimiter)
        return read_delimiter(delimiter, traffic, error);
    if (frame)
        return read_frame(frame, traffic, error);
    if (size)
        traffic->framing = CW_FRAMING_FIXED;
    return read_u32(mapping, "size", 1, LARGEST_FRAME, &traffic->fixed_size, error);
}

static gboolean read_ignored(CwYaml *node, GArray *ids, GError **error)
{
    for (guint i = 0; i < cw_yaml_count(node); i++) {
        guint64 id = 0;

        if (!cw_yaml_unsigned(cw_yaml_item(node, i), "ignore", 0, G_MAXUINT64, &id, error))
            return FALSE;
        g_array_append_val(ids, id);
    }
    return TRUE;
}

static gboolean read_traffic(const CwYaml *node, CwTraffic *traffic, GError **error)
{
    static const char *const keys[] = { "tcp",   "udp", "length", "size", "delimiter",
                                        "frame", "id",  "ignore", NULL };
    static const char *const id_keys[] = { "offset", "size", "order", "mask", NULL };

    return cw_yaml_mapping(node, "traffic", keys, error) &&
           read_ports(node, "tcp", traffic->ports[CW_TRANSPORT_TCP], error) &&
           read_ports(node, "udp", traffic->ports[CW_TRANSPORT_UDP], error) &&
           read_framing(node, traffic, error) &&
           read_field(cw_yaml_get(node, "id"), "id", id_keys, &traffic->id, error) &&
           read_ignored(cw_yaml_get(node, "ignore"), traffic->ignored_ids, error);
}

gboolean cw_traffic_keys_read(CwYaml *node, GPtrArray *list, GError **error)
{
    for (guint i = 0; i < cw_yaml_count(node); i++) {
        CwTraffic *traffic = cw_traffic_new();

        g_ptr_array_add(list, traffic);
        if (!read_traffic(cw_yaml_item(node, i), traffic, error))
            return FALSE;
    }
    return TRUE;
}
