#include "support/test.h"
#include "transcript.h"

#include <gio/gio.h>

static void add_block(GByteArray *file, gboolean little_endian, guint32 type, GByteArray *body)
{
    while (body->len % 4)
        cw_test_put(body, 0, 1, FALSE);
    cw_test_put(file, type, 4, little_endian);
    cw_test_put(file, body->len + 12, 4, little_endian);
    g_byte_array_append(file, body->data, body->len);
    cw_test_put(file, body->len + 12, 4, little_endian);
    g_byte_array_set_size(body, 0);
}

/* A section with an Ethernet and a raw IP interface, a custom block, and one packet. */
static void add_section(GByteArray *file, gboolean little_endian, const char *text)
{
    g_autoptr(GByteArray) packet = cw_test_ip_packet((CwTestSegment){ .udp = TRUE, .text = text });
    g_autoptr(GByteArray) body = g_byte_array_new();

    cw_test_put(body, 0x1a2b3c4d, 4, little_endian);
    cw_test_put(body, 1, 2, little_endian);
    cw_test_put_hex(body, "0000 ffffffffffffffff");
    add_block(file, little_endian, 0x0a0d0d0a, body);
    for (guint link_type = 1; link_type <= 101; link_type += 100) {
        cw_test_put(body, link_type, 2, little_endian);
        cw_test_put(body, 0, 6, little_endian);
        add_block(file, little_endian, 1, body);
    }
    cw_test_put(body, 0, 4, little_endian);
    add_block(file, little_endian, 0xbad, body);
    cw_test_put(body, 1, 4, little_endian);
    cw_test_put(body, 0, 8, little_endian);
    cw_test_put(body, packet->len, 4, little_endian);
    cw_test_put(body, packet->len, 4, little_endian);
    g_byte_array_append(body, packet->data, packet->len);
    add_block(file, little_endian, 6, body);
}

START_TEST(reads_sections_of_either_order_up_to_a_cut)
{
    g_autoptr(GByteArray) file = g_byte_array_new();

    add_section(file, TRUE, "one");
    add_section(file, FALSE, "two");
    cw_assert_transcript(file, "0> onetwo\n");
    add_section(file, TRUE, "three");
    g_byte_array_set_size(file, file->len - 5);
    cw_assert_transcript(file, "0> onetwo\nc, frame 5: the file ends inside a block\n");
}
END_TEST

static void append_gzip(GByteArray *file, const guint8 *bytes, gsize length)
{
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
    guint8 packed[1024];
    gsize consumed;
    gsize written;

    ck_assert_int_eq(g_converter_convert(G_CONVERTER(gzip), bytes, length, packed, sizeof packed,
                                         G_CONVERTER_INPUT_AT_END, &consumed, &written, NULL),
                     G_CONVERTER_FINISHED);
    g_byte_array_append(file, packed, (guint)written);
}

START_TEST(reads_gzip_in_several_members_and_notices_a_cut)
{
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);
    g_autoptr(GByteArray) file = g_byte_array_new();

    cw_test_add_segment(capture, (CwTestSegment){ .udp = TRUE, .text = "hi" });
    append_gzip(file, capture->data, 2);
    append_gzip(file, capture->data + 2, capture->len - 2);
    cw_assert_transcript(file, "0> hi\n");
    g_byte_array_set_size(file, file->len - 3);
    cw_assert_transcript(file, "0> hi\nc, frame 2: the gzip data is cut short\n");
}
END_TEST

START_TEST(says_why_a_file_is_no_capture)
{
    static const char *const files[][2] = {
        { "", " is not a capture: it is empty\nhint: give a pcap" },
        { "68656c6c6f0a", " is not a capture: unknown file format\nhint: give a pcap" },
        { "0a0d0d0a 00", " is not a capture: the file ends inside a block\n" },
        { "28b52ffd 0000", " is not a capture: unknown file format\nhint: it is packed with zstd" },
    };
    g_autoptr(GByteArray) file = g_byte_array_new();

    cw_test_put_hex(file, files[_i][0]);
    g_autofree char *transcript = cw_test_transcribe(file);
    ck_assert_msg(g_str_has_prefix(transcript, files[_i][1]), "%s", transcript);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_test(tests, reads_sections_of_either_order_up_to_a_cut);
    tcase_add_test(tests, reads_gzip_in_several_members_and_notices_a_cut);
    tcase_add_loop_test(tests, says_why_a_file_is_no_capture, 0, 4);
}
