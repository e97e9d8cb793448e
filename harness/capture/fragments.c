#include "capture/fragments.h"

enum {
    UNIT = 8,
    MAX_DATAGRAM = 65536,
    MAX_BUFFERED = 16 * 1024 * 1024,
    /* In packets. Past this, IPv4's 16-bit identifier may belong to another datagram. */
    MAX_AGE = 60000,
};

typedef struct {
    CwEndpoint source, destination;
    guint32 id, protocol;
} Key;

typedef struct {
    Key key;
    GList link;
    guint64 first_number;
    guint8 protocol;
    GByteArray *bytes;
    gsize total; /* 0 until the last fragment has come */
    gsize units; /* set in `seen` */
    /* It was finished once. Copies of its fragments may follow, and need not make a whole. */
    gboolean finished;
    guint8 seen[MAX_DATAGRAM / UNIT / 8];
} Datagram;

struct CwFragments {
    GHashTable *datagrams;
    GQueue by_age;
    gsize buffered;
    GByteArray *whole;
    CwFragmentsLost lost;
    gpointer data;
};

static guint hash_key(gconstpointer pointer)
{
    const Key *key = pointer;
    guint hash = key->id;

    for (gsize i = 0; i < CW_ADDRESS_SIZE; i++)
        hash = (hash * 31 + key->source.address[i]) * 31 + key->destination.address[i];
    return hash;
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Key)) == 0;
}

static gboolean has_unit(const Datagram *datagram, gsize unit)
{
    return datagram->seen[unit / 8] >> unit % 8 & 1;
}

static void drop(CwFragments *fragments, Datagram *datagram)
{
    if (!datagram->finished) {
        gsize length = 0;
        while (length + UNIT <= datagram->bytes->len && has_unit(datagram, length / UNIT))
            length += UNIT;

        CwIpPacket start = { .source = datagram->key.source,
                             .destination = datagram->key.destination,
                             .protocol = datagram->protocol,
                             .payload = { datagram->bytes->data, length, 0 } };
        fragments->lost(fragments->data, &start, datagram->first_number);
    }
    fragments->buffered -= sizeof *datagram + datagram->bytes->len;
    g_hash_table_remove(fragments->datagrams, &datagram->key);
    g_queue_unlink(&fragments->by_age, &datagram->link);
    g_byte_array_unref(datagram->bytes);
    g_free(datagram);
}

CwFragments *cw_fragments_new(CwFragmentsLost lost, gpointer data)
{
    CwFragments *fragments = g_new0(CwFragments, 1);

    fragments->datagrams = g_hash_table_new(hash_key, keys_equal);
    fragments->whole = g_byte_array_new();
    fragments->lost = lost;
    fragments->data = data;
    return fragments;
}

void cw_fragments_free(CwFragments *fragments)
{
    for (Datagram *oldest; (oldest = g_queue_peek_head(&fragments->by_age));)
        drop(fragments, oldest);
    g_hash_table_unref(fragments->datagrams);
    g_byte_array_unref(fragments->whole);
    g_free(fragments);
}

static gboolean contradicts(const Datagram *datagram, const CwIpPacket *packet)
{
    const CwSlice *piece = &packet->payload;
    gsize offset = packet->fragment_offset;
    gsize end = offset + cw_slice_total(piece);

    if (datagram->total
            ? end > datagram->total || (!packet->more_fragments && end < datagram->total)
            : !packet->more_fragments && end < datagram->bytes->len)
        return TRUE;
    for (gsize at = 0; at < piece->length && offset + at < datagram->bytes->len; at += UNIT) {
        gsize size = MIN(MIN(UNIT, piece->length - at), datagram->bytes->len - offset - at);
        if ((datagram->finished || has_unit(datagram, (offset + at) / UNIT)) &&
            memcmp(datagram->bytes->data + offset + at, piece->bytes + at, size) != 0)
            return TRUE;
    }
    return FALSE;
}

static Datagram *find_datagram(CwFragments *fragments, const CwIpPacket *packet, guint64 number)
{
    Key key = { packet->source, packet->destination, packet->fragment_id,
                packet->source.version == 4 ? packet->protocol : 0 };
    Datagram *datagram;

    while ((datagram = g_queue_peek_head(&fragments->by_age)) &&
           (fragments->buffered > MAX_BUFFERED || number - datagram->first_number > MAX_AGE))
        drop(fragments, datagram);

    datagram = g_hash_table_lookup(fragments->datagrams, &key);
    if (datagram && !contradicts(datagram, packet))
        return datagram;
    if (datagram)
        drop(fragments, datagram);

    datagram = g_new0(Datagram, 1);
    datagram->key = key;
    datagram->link.data = datagram;
    datagram->first_number = number;
    datagram->protocol = packet->protocol;
    datagram->bytes = g_byte_array_new();
    fragments->buffered += sizeof *datagram;
    g_hash_table_add(fragments->datagrams, datagram);
    g_queue_push_tail_link(&fragments->by_age, &datagram->link);
    return datagram;
}

static void store(CwFragments *fragments, Datagram *datagram, const CwIpPacket *packet)
{
    const CwSlice *piece = &packet->payload;
    gsize end = packet->fragment_offset + piece->length;
    gboolean last = !packet->more_fragments && piece->missing == 0;

    if (end > datagram->bytes->len) {
        fragments->buffered += end - datagram->bytes->len;
        g_byte_array_set_size(datagram->bytes, (guint)end);
    }
    if (piece->length > 0)
        memcpy(datagram->bytes->data + packet->fragment_offset, piece->bytes, piece->length);
    if (packet->fragment_offset == 0)
        datagram->protocol = packet->protocol;
    if (last)
        datagram->total = end;

    gsize end_unit = (end + (last ? UNIT - 1 : 0)) / UNIT;
    for (gsize unit = packet->fragment_offset / UNIT; unit < end_unit; unit++) {
        datagram->units += !has_unit(datagram, unit);
        datagram->seen[unit / 8] |= (guint8)(1U << unit % 8);
    }
}

gboolean cw_fragments_add(CwFragments *fragments, CwIpPacket *packet, guint64 number)
{
    if (packet->fragment_offset + packet->payload.length > MAX_DATAGRAM)
        return FALSE;

    Datagram *datagram = find_datagram(fragments, packet, number);
    store(fragments, datagram, packet);
    if (datagram->total == 0 || datagram->units < (datagram->total + UNIT - 1) / UNIT)
        return FALSE;

    datagram->finished = TRUE;
    datagram->units = 0;
    memset(datagram->seen, 0, sizeof datagram->seen);
    /* A copy, since a fragment inside a tunnel may push its own outer datagram out. */
    g_byte_array_set_size(fragments->whole, 0);
    g_byte_array_append(fragments->whole, datagram->bytes->data, (guint)datagram->total);
    packet->payload = (CwSlice){ fragments->whole->data, datagram->total, 0 };
    packet->protocol = datagram->protocol;
    packet->is_fragment = false;
    return TRUE;
}
