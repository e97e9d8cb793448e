#include "support/test.h"
#include "transcript.h"

#define MACS "020000000001 020000000002 "
/* An outer IPv4 header whose length is left to the network card. */
#define OUTER(protocol) "4500 0000 0002 0000 40" protocol " 0000 c0000201 c0000202 "
#define ADDRESSES_6 "20010db8000000000000000000000001 20010db8000000000000000000000002 "

static const struct {
    guint link_type;
    const char *headers;
} wrappings[] = {
    { 1, MACS "0800" },
    { 1, MACS "88a8 0001 8100 0002 0800" },
    { 1, MACS "0030 aaaa03 000000 0800" },
    { 1, MACS "8864 1100 0001 0000 0021" },
    { 1, MACS "8847 00001040 00002140" },
    { 1, MACS "8847 00002140 00000000" MACS "0800" },
    { 1, MACS "88e7 00000001" MACS "0800" },
    { 101, OUTER("11") "c000 1292 0000 0000 0000 0800" },
    { 0, "02000000" },
    { 108, "00000002" },
    { 9, "ff03 0021" },
    { 9, "21" },
    { 104, "0f00 0800" },
    { 113, "0000 0001 0006 0200000000010000 0800" },
    { 276, "0800 0000 00000001 0001 00 06 0200000000010000" },
    { 242, ADDRESSES_6 "0000000000000000 0800 0000" },
    { 127, "0000 0800 00000000 0801 0000" MACS "020000000003 0000 aaaa03 000000 0800" },
    { 101, OUTER("04") },
    { 101, OUTER("2f") "b000 0800 00000000 00000001 00000002" },
    { 101, OUTER("2f") "0000 6558" MACS "0800" },
    { 101, OUTER("2f") "0000 88be" MACS "0800" },
    { 101, OUTER("2f") "1000 88be 00000001 1000000000000000" MACS "0800" },
    { 101,
      OUTER("2f") "1000 22eb 00000001 20000000 00000000 00000001 0000000000000000" MACS "0800" },
    { 101, OUTER("11") "c000 12b5 0000 0000 08000000 00000100" MACS "0800" },
    { 101, OUTER("11") "c000 17c1 0000 0000 0100 6558 00000100 01020300" MACS "0800" },
    { 101, "4600 0000 0002 0000 4004 0000 c0000201 c0000202 01010100" },
    { 101, "60000000 0000 0040" ADDRESSES_6 "3c00 010400000000 0400 010400000000" },
};

START_TEST(finds_the_innermost_datagram)
{
    g_autoptr(GByteArray) capture = cw_test_capture_new(wrappings[_i].link_type);
    g_autoptr(GByteArray) inner = cw_test_ip_packet((CwTestSegment){ .udp = TRUE, .text = "hi" });
    g_autoptr(GByteArray) packet = g_byte_array_new();

    cw_test_put_hex(packet, wrappings[_i].headers);
    g_byte_array_append(packet, inner->data, inner->len);
    cw_test_put_hex(packet, "5050"); /* padding */
    cw_test_add_packet(capture, packet, 0);
    cw_assert_transcript(capture, "0> hi\n");
}
END_TEST

START_TEST(reports_what_it_cannot_see_into)
{
    g_autoptr(GByteArray) unknown = cw_test_capture_new(147);
    g_autoptr(GByteArray) cut = cw_test_capture_new(101);

    cw_test_add_segment(unknown, (CwTestSegment){ .text = "hi" });
    cw_assert_transcript(unknown, "c, frame 1: crosswire does not read link type 147 (DLT 147)\n");
    cw_test_add_segment(cut, (CwTestSegment){ .text = "hi", .cut = 12 });
    cw_assert_transcript(cut, "c, frame 1: the packet is cut inside its headers\n");
}
END_TEST

/* `order` names the three fragments of a datagram by their digits. */
static GByteArray *fragmented(const char *order)
{
    static const char *const pieces[] = {
        "4500 001c 0007 2000 4011 0000 0a000002 0a000001 9c40 1b58 0012 0000",
        "4500 001c 0007 2001 4011 0000 0a000002 0a000001 6162636465666768",
        "4500 0016 0007 0002 4011 0000 0a000002 0a000001 696a",
    };
    GByteArray *capture = cw_test_capture_new(101);

    for (; *order; order++) {
        g_autoptr(GByteArray) packet = g_byte_array_new();
        cw_test_put_hex(packet, pieces[*order - '0']);
        cw_test_add_packet(capture, packet, 0);
    }
    return capture;
}

START_TEST(joins_fragments)
{
    static const char *const orders[] = { "012", "210", "001122", "1021" };
    g_autoptr(GByteArray) capture = fragmented(orders[_i]);

    cw_assert_transcript(capture, "0> abcdefghij\n");
}
END_TEST

START_TEST(reports_a_missing_fragment)
{
    g_autoptr(GByteArray) capture = fragmented("02");

    cw_assert_transcript(capture,
                         "c, frame 1: a datagram from 10.0.0.2 to 10.0.0.1 lacks IP fragments\n");
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, finds_the_innermost_datagram, 0, G_N_ELEMENTS(wrappings));
    tcase_add_test(tests, reports_what_it_cannot_see_into);
    tcase_add_loop_test(tests, joins_fragments, 0, 4);
    tcase_add_test(tests, reports_a_missing_fragment);
}
