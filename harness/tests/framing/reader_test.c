#include "framing/reader.h"
#include "support/packets.h"
#include "support/test.h"

#include <string.h>

enum { HEADER = 6, SEEDS = 150 };

typedef struct {
    GString *frames; /* each frame's text after `header` bytes, and a bar */
    gsize header;
} Collected;

static gboolean collect(gpointer data, const CwFrame *frame)
{
    Collected *collected = data;

    g_string_append_len(collected->frames, (const char *)frame->bytes + collected->header,
                        (gssize)(frame->length - collected->header));
    g_string_append_c(collected->frames, '|');
    return TRUE;
}

/* The frames, then "skipped N" and the kind of each finding if there are any. */
static char *read_frames(const GByteArray *capture, CwTraffic *traffic, gsize header)
{
    g_autofree char *path = cw_test_as_file(capture);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_autoptr(CwResult) result = cw_result_new("show");
    Collected collected = { g_string_new(NULL), header };

    g_ptr_array_add(list, traffic);
    ck_assert(
        cw_frames_read(path, list, NULL, &(CwFrameSink){ collect, .data = &collected }, result));
    if (result->counts.skipped > 0)
        g_string_append_printf(collected.frames, " skipped %u", (guint)result->counts.skipped);
    if (result->counts.ignored > 0)
        g_string_append_printf(collected.frames, " ignored %u", (guint)result->counts.ignored);
    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = g_ptr_array_index(result->findings, i);
        g_string_append_printf(collected.frames, " %s", cw_kind_name(finding->kind));
    }
    ck_assert((result->problems->len + result->findings->len > 0) == (result->counts.skipped > 0));
    return g_string_free(collected.frames, FALSE);
}

#define assert_frames(capture, traffic, header, expected)               \
    do {                                                                \
        g_autofree char *found = read_frames(capture, traffic, header); \
        ck_assert_str_eq(found, expected);                              \
    } while (0)

/* A length of four bytes that does not count itself, and an id of two. */
static CwTraffic *length_traffic(void)
{
    CwTraffic *traffic = cw_traffic_new();

    traffic->framing = CW_FRAMING_LENGTH;
    traffic->length = (CwWireField){ .size = 4 };
    traffic->length_add = 4;
    traffic->id = (CwWireField){ .offset = 4, .size = 2 };
    return traffic;
}

static void put_frame(GByteArray *stream, const char *text, guint size, gboolean little_endian)
{
    cw_test_put(stream, 2 + strlen(text), size, little_endian);
    cw_test_put(stream, 0x0101, 2, FALSE);
    g_byte_array_append(stream, (const guint8 *)text, (guint)strlen(text));
}

/* Eight frames of ten bytes each. */
static GByteArray *eight_frames(guint size, gboolean little_endian)
{
    GByteArray *stream = g_byte_array_new();

    for (guint i = 0; i < 8; i++) {
        g_autofree char *text = g_strnfill(4, (char)('a' + i));
        put_frame(stream, text, size, little_endian);
    }
    return stream;
}

static GByteArray *capture_of(const GByteArray *stream, gsize segment_size)
{
    GByteArray *capture = cw_test_capture_new(101);

    cw_test_add_stream(capture, (CwTestSegment){ 0 }, stream, segment_size);
    return capture;
}

/* The stream without the bytes from `from` up to `to`; with `from` 0, without its SYN too. */
static GByteArray *capture_without(const GByteArray *stream, guint from, guint to)
{
    GByteArray *capture = cw_test_capture_new(101);

    if (from > 0) {
        cw_test_add_segment(capture, (CwTestSegment){ .flags = CW_TEST_SYN });
        cw_test_add_segment(
            capture, (CwTestSegment){ .sequence = 1, .bytes = stream->data, .length = from });
    }
    cw_test_add_segment(capture, (CwTestSegment){ .sequence = 1 + to,
                                                  .bytes = stream->data + to,
                                                  .length = stream->len - to });
    return capture;
}

START_TEST(regains_its_place)
{
    static const struct {
        guint from, to;
        const char *frames;
    } holes[] = {
        { 0, 10, "bbbb|cccc|dddd|eeee|ffff|gggg|hhhh|" },
        { 0, 13, "cccc|dddd|eeee|ffff|gggg|hhhh| skipped 1" },
        { 16, 18, "aaaa|cccc|dddd|eeee|ffff|gggg|hhhh| skipped 1" },
        { 12, 27, "aaaa|dddd|eeee|ffff|gggg|hhhh| skipped 2" },
        { 20, 30, "aaaa|bbbb|dddd|eeee|ffff|gggg|hhhh| skipped 1" },
        { 75, 80, "aaaa|bbbb|cccc|dddd|eeee|ffff|gggg| skipped 1" },
    };
    g_autoptr(CwTraffic) traffic = length_traffic();
    g_autoptr(GByteArray) stream = eight_frames(4, FALSE);
    g_autoptr(GByteArray) capture = capture_without(stream, holes[_i].from, holes[_i].to);

    assert_frames(capture, traffic, HEADER, holes[_i].frames);
}
END_TEST

START_TEST(names_a_length_of_the_wrong_order_or_width)
{
    static const struct {
        guint size;
        gboolean little_endian;
        const char *outcome;
    } senders[] = {
        { 4, TRUE, " skipped 8 byte-order" },
        { 8, FALSE, " skipped 8 size" },
        { 8, TRUE, " skipped 8 size" },
        { 2, FALSE, " skipped 8 size" },
    };
    g_autoptr(CwTraffic) traffic = length_traffic();
    g_autoptr(GByteArray) stream = eight_frames(senders[_i].size, senders[_i].little_endian);

    for (gsize size = 1; size < 200; size *= 5) {
        g_autoptr(GByteArray) capture = capture_of(stream, size);
        assert_frames(capture, traffic, HEADER, senders[_i].outcome);
    }
}
END_TEST

START_TEST(names_one_reversed_length_among_sound_ones)
{
    g_autoptr(CwTraffic) traffic = length_traffic();
    g_autoptr(GByteArray) stream = g_byte_array_new();

    for (guint i = 0; i < 7; i++)
        put_frame(stream, "ab", 4, i == 5);
    g_autoptr(GByteArray) capture = capture_of(stream, 7);
    assert_frames(capture, traffic, HEADER, "ab|ab|ab|ab|ab|ab| skipped 1 byte-order");
}
END_TEST

START_TEST(a_huge_frame_is_no_chain_of_short_ones)
{
    enum { SIZE = 17 * 1000 * 1000 };
    g_autoptr(CwTraffic) traffic = length_traffic();
    g_autoptr(GByteArray) stream = g_byte_array_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    traffic->id.size = 0;
    cw_test_put(stream, SIZE, 4, FALSE);
    while (stream->len < SIZE)
        cw_test_put(stream, g_rand_int(random), 4, FALSE);
    cw_test_put_hex(stream, "6c617374");
    g_autoptr(GByteArray) capture = capture_of(stream, 60000);
    assert_frames(capture, traffic, SIZE, "last|");
}
END_TEST

START_TEST(joins_the_fragments_of_a_record)
{
    g_autoptr(CwTraffic) traffic = length_traffic();
    g_autoptr(GByteArray) stream = g_byte_array_new();

    traffic->id.size = 0;
    traffic->length.mask = 0x7fffffff;
    traffic->length_last = 0x80000000;
    cw_test_put_hex(stream, "80000001 61  00000002 6263 00000001 64 80000001 65  80000001 66");
    g_autoptr(GByteArray) capture = capture_of(stream, 3);
    assert_frames(capture, traffic, 4, "a|bcde|f|");
}
END_TEST

START_TEST(cuts_by_size_and_by_delimiter)
{
    g_autoptr(CwTraffic) traffic = cw_traffic_new();
    g_autoptr(GByteArray) stream = g_byte_array_new();

    g_byte_array_append(stream, (const guint8 *)"ab;;cd;;ef;;gh;;", 16);
    g_autoptr(GByteArray) whole = capture_of(stream, 3);
    g_autoptr(GByteArray) broken = capture_without(stream, 5, 9);
    traffic->fixed_size = 4;
    traffic->delimiter = g_bytes_new_static(";;", 2);
    traffic->framing = _i ? CW_FRAMING_FIXED : CW_FRAMING_DELIMITER;
    assert_frames(whole, traffic, 0, "ab;;|cd;;|ef;;|gh;;|");
    assert_frames(broken, traffic, 0, _i ? "ab;;|gh;;| skipped 1" : "ab;;|gh;;| skipped 2");
}
END_TEST

START_TEST(takes_datagrams_and_counts_what_is_out_of_scope)
{
    g_autoptr(CwTraffic) traffic = cw_traffic_new();
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);
    const CwPortRange ports = { 40000, 40000 };
    const guint64 ignored = 'x';

    g_array_append_val(traffic->ports[CW_TRANSPORT_UDP], ports);
    g_array_append_val(traffic->ignored_ids, ignored);
    traffic->id.size = 1;
    cw_test_add_segment(capture, (CwTestSegment){ .udp = TRUE, .text = "one" });
    cw_test_add_segment(capture, (CwTestSegment){ .udp = TRUE, .text = "xyz" });
    cw_test_add_segment(capture, (CwTestSegment){ .udp = TRUE, .reply = TRUE, .text = "two" });
    cw_test_add_segment(capture, (CwTestSegment){ .text = "other", .cut = 1 });
    assert_frames(capture, traffic, 0, "one|two| ignored 2");
    cw_test_add_segment(capture, (CwTestSegment){ .udp = TRUE, .text = "three", .cut = 1 });
    assert_frames(capture, traffic, 0, "one|two| skipped 1 ignored 2");
}
END_TEST

/* Segments that cover the stream, some of them twice or overlapping, in any order. */
static GByteArray *scramble(const GByteArray *stream, GRand *random)
{
    g_autoptr(GArray) segments = g_array_new(FALSE, FALSE, sizeof(CwTestSegment));
    GByteArray *capture = cw_test_capture_new(101);
    guint32 start = g_rand_boolean(random) ? g_rand_int(random) : 0U - stream->len / 2;
    gint32 largest = 1 << g_rand_int_range(random, 1, 10);

    for (guint done = 0; done < stream->len;) {
        guint length = (guint)g_rand_int_range(random, 1, largest + 1);
        CwTestSegment segment = { .sequence = start + done,
                                  .bytes = stream->data + done,
                                  .length = MIN(length, stream->len - done) };
        g_array_insert_val(segments, (guint)g_rand_int_range(random, 0, (gint32)segments->len + 1),
                           segment);
        done += g_rand_int_range(random, 0, 4) ? length
                                               : (guint)g_rand_int_range(random, 0, (gint32)length);
    }
    cw_test_add_segment(capture, (CwTestSegment){ .sequence = start - 1, .flags = CW_TEST_SYN });
    for (guint i = 0; i < segments->len; i++)
        cw_test_add_segment(capture, g_array_index(segments, CwTestSegment, i));
    return capture;
}

START_TEST(any_segmentation_order_and_duplication_gives_the_same_frames)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(CwTraffic) traffic = length_traffic();
    g_autoptr(GByteArray) stream = g_byte_array_new();
    g_autoptr(GString) expected = g_string_new(NULL);

    for (int left = g_rand_int_range(random, 1, 30); left > 0; left--) {
        g_autofree char *letters =
            g_strnfill((gsize)g_rand_int_range(random, 0, 60), (char)('A' + left));
        g_autofree char *text = g_strconcat(letters, "\r\n", NULL);
        put_frame(stream, text, 4, FALSE);
        g_string_append_printf(expected, "%s|", text);
    }
    if (_i % 2) {
        traffic->framing = CW_FRAMING_DELIMITER;
        traffic->delimiter = g_bytes_new_static("\r\n", 2);
    }
    g_autoptr(GByteArray) capture = scramble(stream, random);
    assert_frames(capture, traffic, HEADER, expected->str);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, regains_its_place, 0, 6);
    tcase_add_loop_test(tests, names_a_length_of_the_wrong_order_or_width, 0, 4);
    tcase_add_test(tests, names_one_reversed_length_among_sound_ones);
    tcase_add_test(tests, a_huge_frame_is_no_chain_of_short_ones);
    tcase_add_test(tests, joins_the_fragments_of_a_record);
    tcase_add_loop_test(tests, cuts_by_size_and_by_delimiter, 0, 2);
    tcase_add_test(tests, takes_datagrams_and_counts_what_is_out_of_scope);
    tcase_add_loop_test(tests, any_segmentation_order_and_duplication_gives_the_same_frames, 0,
                        SEEDS);
}
