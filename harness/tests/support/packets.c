#include "support/packets.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CLIENT = 0x0a000002, SERVER = 0x0a000001, CLIENT_PORT = 40000, SERVER_PORT = 7000 };

void cw_test_put(GByteArray *bytes, guint64 value, guint size, gboolean little_endian)
{
    for (guint i = 0; i < size; i++) {
        guint8 byte = (guint8)(value >> 8 * (little_endian ? i : size - 1 - i));
        g_byte_array_append(bytes, &byte, 1);
    }
}

void cw_test_put_hex(GByteArray *bytes, const char *hex)
{
    for (; *hex; hex++) {
        if (*hex == ' ')
            continue;
        int high = g_ascii_xdigit_value(*hex++);
        cw_test_put(bytes, (guint64)high * 16 + (guint64)g_ascii_xdigit_value(*hex), 1, FALSE);
    }
}

GByteArray *cw_test_capture_new(guint link_type)
{
    GByteArray *capture = g_byte_array_new();

    cw_test_put_hex(capture, "a1b2c3d4 0002 0004 00000000 00000000 00040000");
    cw_test_put(capture, link_type, 4, FALSE);
    return capture;
}

void cw_test_add_packet(GByteArray *capture, const GByteArray *packet, gsize cut)
{
    cw_test_put(capture, 0, 8, FALSE);
    cw_test_put(capture, packet->len - cut, 4, FALSE);
    cw_test_put(capture, packet->len, 4, FALSE);
    g_byte_array_append(capture, packet->data, (guint)(packet->len - cut));
}

static void set_checksum(GByteArray *packet, const CwTestSegment *segment)
{
    guint8 *field = packet->data + (segment->udp ? 26 : 36);
    guint64 sum = packet->data[9] + packet->len - 20U;

    for (guint i = 12; i < (segment->offloaded ? 20 : packet->len); i++)
        sum += (guint64)packet->data[i] << (i % 2 ? 0 : 8);
    while (sum >> 16)
        sum = (sum & 0xffff) + (sum >> 16);
    if (!segment->offloaded)
        sum = ~sum ^ (segment->damaged ? 0x0100 : 0);
    field[0] = (guint8)(sum >> 8);
    field[1] = (guint8)sum;
}

GByteArray *cw_test_ip_packet(CwTestSegment segment)
{
    GByteArray *packet = g_byte_array_new();
    guint16 port = segment.port ? segment.port : CLIENT_PORT;

    if (segment.text) {
        segment.bytes = (const guint8 *)segment.text;
        segment.length = strlen(segment.text);
    }
    cw_test_put_hex(packet, "4500");
    cw_test_put(packet, (segment.udp ? 28 : 40) + segment.length, 2, FALSE);
    cw_test_put_hex(packet, segment.udp ? "0001 0000 4011 0000" : "0001 0000 4006 0000");
    cw_test_put(packet, segment.reply ? SERVER : CLIENT, 4, FALSE);
    cw_test_put(packet, segment.reply ? CLIENT : SERVER, 4, FALSE);
    cw_test_put(packet, segment.reply ? SERVER_PORT : port, 2, FALSE);
    cw_test_put(packet, segment.reply ? port : SERVER_PORT, 2, FALSE);
    if (segment.udp) {
        cw_test_put(packet, (8 + segment.length) << 16, 4, FALSE);
    } else {
        cw_test_put(packet, segment.sequence, 4, FALSE);
        cw_test_put(packet, segment.acknowledged, 4, FALSE);
        cw_test_put(packet, 0x5000U | segment.flags, 2, FALSE);
        cw_test_put_hex(packet, "ffff 0000 0000");
    }
    if (segment.length > 0)
        g_byte_array_append(packet, segment.bytes, (guint)segment.length);
    set_checksum(packet, &segment);
    return packet;
}

void cw_test_add_segment(GByteArray *capture, CwTestSegment segment)
{
    g_autoptr(GByteArray) packet = cw_test_ip_packet(segment);

    cw_test_add_packet(capture, packet, segment.cut);
}

void cw_test_add_stream(GByteArray *capture, CwTestSegment model, const GByteArray *bytes,
                        gsize size)
{
    CwTestSegment syn = model;

    syn.flags = CW_TEST_SYN | (model.reply ? CW_TEST_ACK : 0);
    cw_test_add_segment(capture, syn);
    model.sequence++;
    for (gsize done = 0; done < bytes->len; done += model.length) {
        model.bytes = bytes->data + done;
        model.length = MIN(size, bytes->len - done);
        cw_test_add_segment(capture, model);
        model.sequence += (guint32)model.length;
    }
}

static char *fill_file(int fd, const guint8 *bytes, gsize length)
{
    if (ftruncate(fd, 0) != 0 || pwrite(fd, bytes, length, 0) != (gssize)length)
        g_error("cannot write a capture");
    return g_strdup_printf("/proc/%d/fd/%d", getpid(), fd);
}

char *cw_test_as_file(const GByteArray *bytes)
{
    return fill_file(memfd_create("capture", MFD_CLOEXEC), bytes->data, bytes->len);
}

const char *cw_test_fill_slot(guint slot, const guint8 *bytes, gsize length)
{
    static int files[2];
    static char *paths[2];

    if (!paths[slot])
        files[slot] = memfd_create("capture", MFD_CLOEXEC);
    g_free(paths[slot]);
    return paths[slot] = fill_file(files[slot], bytes, length);
}
