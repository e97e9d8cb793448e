#include "support/test.h"
#include "transcript.h"

#define SYN(number)                                \
    {                                              \
        .sequence = (number), .flags = CW_TEST_SYN \
    }
#define DATA(number, payload)                   \
    {                                           \
        .sequence = (number), .text = (payload) \
    }
#define FIN(number)                                \
    {                                              \
        .sequence = (number), .flags = CW_TEST_FIN \
    }
#define ACK(number)                                                                  \
    {                                                                                \
        .reply = TRUE, .sequence = 1, .acknowledged = (number), .flags = CW_TEST_ACK \
    }
#define LOSS(frame, text) "c, frame " #frame ", tcp 10.0.0.2:40000 > 10.0.0.1:7000: " text "\n"

static const struct {
    const char *transcript;
    CwTestSegment segments[8]; /* up to the first with no sequence number */
} cases[] = {
    /* Reordering, retransmission and overlap. */
    { "0> abcdef\n", { SYN(99), DATA(104, "ef"), DATA(102, "cd"), DATA(100, "ab") } },
    { "0> abcdef\n", { SYN(99), DATA(100, "abc"), DATA(100, "abc"), DATA(101, "bcdef") } },
    { "0> abcdef\n", { SYN(99), DATA(102, "cdef"), DATA(102, "cd"), DATA(100, "abc") } },
    { "0> abcd\n", { DATA(102, "cd"), SYN(99), DATA(100, "ab") } },
    { "0> abcd\n", { SYN(0xfffffffd), DATA(1, "d"), DATA(0xfffffffe, "abc") } },
    { "0> abcd\n", { { .sequence = 99, .flags = CW_TEST_SYN, .text = "ab" }, DATA(102, "cd") } },
    /* Copies that differ, delivered or still held; a keep-alive is none. */
    { "0> abcd\n" LOSS(3, "a retransmission differs from the bytes first sent"),
      { SYN(99), DATA(100, "abc"), DATA(101, "bXd") } },
    { "0> abcd\n" LOSS(3, "a retransmission differs from the bytes first sent"),
      { SYN(99), DATA(102, "cd"), DATA(102, "cX"), DATA(100, "ab") } },
    { "0> abcd\n", { SYN(99), DATA(100, "ab"), DATA(101, "?"), DATA(102, "cd") } },
    /* A start before the capture's. */
    { "0> abcd\n", { DATA(102, "cd"), DATA(100, "ab") } },
    { "0> ab\n", { DATA(99, ""), DATA(100, "ab") } },
    { "0< ab\n", { ACK(100), DATA(99, "?"), DATA(100, "ab") } },
    /* Gaps that later data, a FIN or an acknowledgement gives away. */
    { "0> ab[2]ef\n" LOSS(3, "2 bytes at offset 2 are not in the capture"),
      { SYN(99), DATA(100, "ab"), DATA(104, "ef") } },
    { "0> ab[1]\n" LOSS(3, "1 bytes at offset 2 are not in the capture"),
      { SYN(99), DATA(100, "ab"), FIN(103) } },
    { "0> ab[5]\n" LOSS(2, "5 bytes at offset 2 are not in the capture"),
      { SYN(99), DATA(100, "ab"), ACK(107) } },
    { "0> ab\n", { SYN(99), DATA(100, "ab"), ACK(103) } },
    { "0> abcd\n", { SYN(99), DATA(100, "ab"), ACK(104), DATA(102, "cd") } },
    { "0> a[2]d\n" LOSS(2, "the last 2 bytes of the packet were not captured"),
      { SYN(99), { .sequence = 100, .text = "abc", .cut = 2 }, DATA(103, "d") } },
    /* Ports that are used again, and what comes late. */
    { "0> ab\n1> cd\n", { SYN(99), DATA(100, "ab"), SYN(4999), DATA(5000, "cd") } },
    { "0> ab\n1> cd\n", { SYN(4999), DATA(5000, "ab"), SYN(99), DATA(100, "cd") } },
    { "0> ab\n1> cd\n",
      { SYN(900000000), DATA(900000001, "ab"), SYN(99), DATA(900000001, "ab"), DATA(100, "cd") } },
    { "0> ab\n1> ab\n",
      { SYN(99),
        DATA(100, "ab"),
        { .sequence = 102, .flags = CW_TEST_RST, .text = "bye" },
        SYN(99),
        DATA(100, "ab") } },
    { "0> ab\n",
      { SYN(99),
        DATA(100, "ab"),
        FIN(102),
        { .reply = TRUE, .sequence = 1, .flags = CW_TEST_FIN },
        DATA(100, "ab") } },
    /* Checksums: damage, offload, and a capture in which none is right. */
    { "0> ab!cd\n",
      { SYN(99), { .sequence = 100, .text = "ab", .damaged = TRUE }, DATA(102, "cd") } },
    { "0> ab\n", { SYN(99), { .sequence = 100, .text = "ab", .offloaded = TRUE } } },
    { "0> ab\n",
      { { .sequence = 99, .flags = CW_TEST_SYN, .damaged = TRUE },
        { .sequence = 100, .text = "ab", .damaged = TRUE } } },
};

START_TEST(reassembles)
{
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);

    for (const CwTestSegment *segment = cases[_i].segments; segment->sequence; segment++)
        cw_test_add_segment(capture, *segment);
    cw_assert_transcript(capture, cases[_i].transcript);
}
END_TEST

START_TEST(gives_up_on_a_gap_rather_than_hold_everything)
{
    enum { SIZE = 60000, COUNT = 600 };
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);
    g_autofree char *payload = g_strnfill(SIZE, 'x');

    cw_test_add_segment(capture, (CwTestSegment)SYN(99));
    for (guint i = 0; i < COUNT; i++)
        cw_test_add_segment(capture, (CwTestSegment)DATA(102 + i * SIZE, payload));
    cw_test_add_segment(capture, (CwTestSegment)DATA(100, "ab"));

    g_autofree char *transcript = cw_test_transcribe(capture);
    ck_assert(g_str_has_prefix(transcript, "0> [2]xxx"));
    ck_assert_uint_eq(strspn(transcript + strlen("0> [2]"), "x"), (gsize)SIZE * COUNT);
}
END_TEST

START_TEST(names_the_limit_on_open_connections)
{
    enum { CONNECTIONS = 500001, SOURCE_ADDRESS = 13 };
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);
    g_autoptr(GByteArray) packet =
        cw_test_ip_packet((CwTestSegment){ .flags = CW_TEST_SYN, .text = "a" });

    for (guint32 i = 0; i < CONNECTIONS; i++) {
        const guint32 host = GUINT32_TO_LE(i);
        memcpy(packet->data + SOURCE_ADDRESS, &host, 3);
        cw_test_add_packet(capture, packet, 0);
    }

    g_autofree char *transcript = cw_test_transcribe(capture);
    ck_assert(g_str_has_suffix(
        transcript, "more than 500000 connections are open at once, so this one was dropped\n"));
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, reassembles, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, names_the_limit_on_open_connections);
    tcase_add_test(tests, gives_up_on_a_gap_rather_than_hold_everything);
}
