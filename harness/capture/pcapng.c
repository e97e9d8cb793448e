#include "capture/pcapng.h"

#include "base/error.h"

#define BYTE_ORDER_MAGIC 0x1a2b3c4dU

enum {
    BLOCK_INTERFACE = 1,
    BLOCK_OBSOLETE_PACKET = 2,
    BLOCK_SIMPLE_PACKET = 3,
    BLOCK_ENHANCED_PACKET = 6,
    BLOCK_JOURNAL = 9,
    BLOCK_CUSTOM = 0xbad,
    BLOCK_CUSTOM_UNCOPIED = 0x40000bad,

    /* A block is its type, its length, a body and the length again. */
    HEAD_SIZE = 8,
    TAIL_SIZE = 4,
    MIN_BLOCK_SIZE = HEAD_SIZE + TAIL_SIZE,
    MAX_BLOCK_SIZE = 64 * 1024 * 1024,
    SECTION_FIELDS_SIZE = 16,
    INTERFACE_FIELDS_SIZE = 8,
    PACKET_FIELDS_SIZE = 20,
    SIMPLE_FIELDS_SIZE = 4,
};

typedef struct {
    guint link_type;
    guint32 snap_length;
} Interface;

struct CwPcapng {
    FILE *stream;
    gboolean little_endian;
    GArray *interfaces; /* of the current section */
    GByteArray *block;
    guint32 type;
    gsize body_size;
    guint64 packets;
};

/* A number in the body of the current block, whose size the caller has checked. */
static guint32 body_field(const CwPcapng *pcapng, gsize offset, gsize size)
{
    return (guint32)cw_read_uint(pcapng->block->data + HEAD_SIZE + offset, size,
                                 pcapng->little_endian);
}

static gboolean fail_cut(GError **error)
{
    return cw_fail(error, CW_ERROR_INPUT, "the file ends inside a block");
}

static gboolean read_block(CwPcapng *pcapng, GError **error)
{
    guint8 head[MIN_BLOCK_SIZE];
    gsize count = fread(head, 1, sizeof head, pcapng->stream);

    if (count < sizeof head)
        return count == 0 ? FALSE : fail_cut(error);

    pcapng->type = (guint32)cw_read_uint(head, 4, pcapng->little_endian);
    if (pcapng->type == CW_PCAPNG_MAGIC) {
        pcapng->little_endian = cw_read_uint(head + HEAD_SIZE, 4, TRUE) == BYTE_ORDER_MAGIC;
        if (cw_read_uint(head + HEAD_SIZE, 4, pcapng->little_endian) != BYTE_ORDER_MAGIC)
            return cw_fail(error, CW_ERROR_INPUT, "a section header has no byte-order mark");
    }

    guint32 stated = (guint32)cw_read_uint(head + 4, 4, pcapng->little_endian);
    if (stated < MIN_BLOCK_SIZE || stated > MAX_BLOCK_SIZE)
        return cw_fail(error, CW_ERROR_INPUT, "a block claims to be %u bytes long", stated);
    guint size = (stated + 3) & ~3U; /* some writers leave the padding out of the length */
    if (size > pcapng->block->len)
        g_byte_array_set_size(pcapng->block, size);
    memcpy(pcapng->block->data, head, sizeof head);
    count = size - sizeof head;
    if (fread(pcapng->block->data + sizeof head, 1, count, pcapng->stream) < count)
        return fail_cut(error);

    pcapng->body_size = size - MIN_BLOCK_SIZE;
    guint32 repeated = body_field(pcapng, pcapng->body_size, TAIL_SIZE);
    if (repeated != stated && repeated != size)
        return cw_fail(error, CW_ERROR_INPUT, "a block's two lengths differ");
    return TRUE;
}

static gboolean need_body(const CwPcapng *pcapng, gsize size, GError **error)
{
    return pcapng->body_size >= size ||
           cw_fail(error, CW_ERROR_INPUT, "a block is too short for what it holds");
}

static gboolean start_section(CwPcapng *pcapng, GError **error)
{
    if (!need_body(pcapng, SECTION_FIELDS_SIZE, error))
        return FALSE;
    if (body_field(pcapng, 4, 2) != 1)
        return cw_fail(error, CW_ERROR_INPUT, "pcapng version %u is not known",
                       body_field(pcapng, 4, 2));
    g_array_set_size(pcapng->interfaces, 0);
    return TRUE;
}

static gboolean add_interface(CwPcapng *pcapng, GError **error)
{
    if (!need_body(pcapng, INTERFACE_FIELDS_SIZE, error))
        return FALSE;

    Interface interface = { body_field(pcapng, 0, 2), body_field(pcapng, 4, 4) };
    g_array_append_val(pcapng->interfaces, interface);
    return TRUE;
}

static gboolean take_packet(CwPcapng *pcapng, CwPacket *packet, GError **error)
{
    gboolean simple = pcapng->type == BLOCK_SIMPLE_PACKET;
    gsize start = simple ? SIMPLE_FIELDS_SIZE : PACKET_FIELDS_SIZE;

    if (!need_body(pcapng, start, error))
        return FALSE;
    guint32 index =
        simple ? 0 : body_field(pcapng, 0, pcapng->type == BLOCK_OBSOLETE_PACKET ? 2 : 4);
    if (index >= pcapng->interfaces->len)
        return cw_fail(error, CW_ERROR_INPUT, "a packet names an interface that is not described");

    const Interface *interface = &g_array_index(pcapng->interfaces, Interface, index);
    gsize total = body_field(pcapng, start - 4, 4);
    gsize captured = simple ? total : body_field(pcapng, start - 8, 4);
    if (simple && interface->snap_length)
        captured = MIN(captured, interface->snap_length);
    if (!need_body(pcapng, start + MIN(captured, MAX_BLOCK_SIZE), error))
        return FALSE;

    packet->number = ++pcapng->packets;
    packet->link_type = interface->link_type;
    packet->data = (CwSlice){ pcapng->block->data + HEAD_SIZE + start, captured,
                              MAX(total, captured) - captured };
    return TRUE;
}

CwPcapng *cw_pcapng_open(FILE *stream, GError **error)
{
    CwPcapng *pcapng = g_new0(CwPcapng, 1);

    pcapng->stream = stream;
    pcapng->interfaces = g_array_new(FALSE, FALSE, sizeof(Interface));
    pcapng->block = g_byte_array_new();
    if (!read_block(pcapng, error) || !start_section(pcapng, error))
        g_clear_pointer(&pcapng, cw_pcapng_free);
    return pcapng;
}

void cw_pcapng_free(CwPcapng *pcapng)
{
    g_array_unref(pcapng->interfaces);
    g_byte_array_unref(pcapng->block);
    g_free(pcapng);
}

gboolean cw_pcapng_next(CwPcapng *pcapng, CwPacket *packet, GError **error)
{
    gboolean sound = TRUE;

    while (sound && read_block(pcapng, error)) {
        switch (pcapng->type) {
        case CW_PCAPNG_MAGIC:
            sound = start_section(pcapng, error);
            break;
        case BLOCK_INTERFACE:
            sound = add_interface(pcapng, error);
            break;
        case BLOCK_OBSOLETE_PACKET:
        case BLOCK_SIMPLE_PACKET:
        case BLOCK_ENHANCED_PACKET:
            return take_packet(pcapng, packet, error);
        case BLOCK_JOURNAL:
        case BLOCK_CUSTOM:
        case BLOCK_CUSTOM_UNCOPIED:
            pcapng->packets++; /* Wireshark gives these a frame number */
            break;
        default:
            break;
        }
    }
    return FALSE;
}
