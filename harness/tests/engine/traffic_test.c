/* Framing, replay and diff where they have to ask a running codec. */
#include "engine/diff.h"
#include "engine/engine.h"
#include "engine/show.h"
#include "support/packets.h"
#include "support/test.h"

#define NUMBER(hex) "6e09 00 " hex " "
#define ONE NUMBER("0000000000000001")

static CwSuite *load_suite(gboolean hooks)
{
    g_autofree char *path = g_build_filename(g_getenv("CROSSWIRE_SOURCE"),
                                             "harness/tests/engine/traffic_adapter.c", NULL);
    CwSuite *suite = cw_suite_from_sources((const char *[]){ path, NULL }, NULL);

    ck_assert_ptr_nonnull(suite);
    if (hooks)
        g_ptr_array_add(suite->codec->cflags, g_strdup("-DHOOKS"));
    return suite;
}

static void add_stream(GByteArray *capture, CwTestSegment model, const char *hex, gsize size)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    cw_test_put_hex(bytes, hex);
    cw_test_add_stream(capture, model, bytes, size);
}

static void add_packet(GByteArray *capture, CwTestSegment segment, const char *hex)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    cw_test_put_hex(bytes, hex);
    segment.bytes = bytes->data;
    segment.length = bytes->len;
    cw_test_add_segment(capture, segment);
}

/* Appends the findings, and the counts of what was not read. Takes the result. */
static void assert_outcome(GString *text, CwResult *result, const char *expected)
{
    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];
        g_string_append_printf(text, "%s.%s:%s ", finding->message, finding->field,
                               cw_kind_name(finding->kind));
    }
    g_string_append_printf(text, "ignored %u, skipped %u", (guint)result->counts.ignored,
                           (guint)result->counts.skipped);
    ck_assert_str_eq(text->str, expected);
    ck_assert_msg(result->counts.skipped > 0 || result->problems->len == 0, "%s",
                  (char *)result->problems->pdata[0]);
    cw_result_free(result);
    g_string_free(text, TRUE);
}

static gboolean add_name(gpointer text, const CwShown *shown)
{
    g_string_append_printf(text, "%s ", shown->frame->message ? shown->frame->message->name : "?");
    return TRUE;
}

static void assert_shown_by(const CwSuite *suite, const GByteArray *capture, const char *expected)
{
    g_autofree char *path = cw_test_as_file(capture);
    GString *text = g_string_new(NULL);
    CwResult *result =
        cw_engine_show(&(CwJob){ .suite = suite, .reference_only = TRUE },
                       &(CwShowRequest){ .path = path, .print = add_name, .data = text });

    assert_outcome(text, result, expected);
}

static void assert_shown(const GByteArray *capture, gboolean hooks, const char *expected)
{
    g_autoptr(CwSuite) suite = load_suite(hooks);

    assert_shown_by(suite, capture, expected);
}

START_TEST(decoders_find_the_ends_and_kinds_of_messages)
{
    for (gsize size = 1; size < 100; size *= 6) {
        g_autoptr(GByteArray) capture = cw_test_capture_new(101);

        add_stream(capture, (CwTestSegment){ 0 }, ONE "6f02 03e8" ONE, size);
        add_stream(capture, (CwTestSegment){ .port = 1 }, "474554202f0d0a", size);
        assert_shown(capture, _i, "numbers offset numbers ignored 1, skipped 0");
    }
}
END_TEST

START_TEST(the_codec_finds_its_footing_in_a_stream_that_began_earlier)
{
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);

    add_packet(capture, (CwTestSegment){ .sequence = 77 }, "0000 0001" ONE "6f02 03e8" ONE);
    assert_shown(capture, _i, "numbers offset numbers ignored 0, skipped 1");
}
END_TEST

START_TEST(a_reply_is_known_from_its_own_connections_request)
{
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);

    add_stream(capture, (CwTestSegment){ .port = 1 }, ONE, 4);
    add_stream(capture, (CwTestSegment){ .port = 2 }, "6f02 0000", 4);
    add_stream(capture, (CwTestSegment){ .port = 1, .reply = TRUE }, "6f02 03e8", 3);
    assert_shown(capture, TRUE, "numbers offset answer ignored 0, skipped 0");
}
END_TEST

START_TEST(a_prefix_that_a_reset_cut_off_is_no_lost_message)
{
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);

    add_stream(capture, (CwTestSegment){ 0 }, ONE "6e09", 100);
    assert_shown(capture, TRUE, "numbers ignored 0, skipped 1");
    cw_test_add_segment(capture, (CwTestSegment){ .reply = TRUE, .flags = CW_TEST_RST });
    assert_shown(capture, TRUE, "numbers ignored 1, skipped 0");
}
END_TEST

START_TEST(a_length_that_reaches_past_the_end_hides_no_later_message)
{
    g_autoptr(CwSuite) suite = load_suite(FALSE);
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);
    CwTraffic *traffic = cw_traffic_new();

    traffic->framing = CW_FRAMING_LENGTH;
    traffic->length = (CwWireField){ .offset = 1, .size = 1 };
    traffic->length_add = 2;
    traffic->id.size = 1;
    g_ptr_array_add(suite->traffic, traffic);
    add_stream(capture, (CwTestSegment){ 0 }, ONE "6f82 03e8" ONE ONE, 5);
    assert_shown_by(suite, capture, "numbers numbers numbers ignored 0, skipped 1");
}
END_TEST

START_TEST(damage_is_told_from_other_refusals)
{
    static const struct {
        const char *hex; /* in place of the offset 6,000 */
        CwTestSegment packet;
        const char *outcome;
    } cases[] = {
        { "6f02 1770", { .udp = TRUE, .damaged = TRUE }, "" },
        { "6f02 1771", { .udp = TRUE }, "offset.offset:corrupt " },
        { "6f02 1b1b", { .udp = TRUE }, "offset.offset:corrupt " },
        { "6f02 7017", { .udp = TRUE }, "offset.:rejected " },
        { "6f05 123456789a", { .udp = TRUE, .damaged = TRUE }, "offset.:corrupt " },
        { "6f05 123456789a", { .udp = TRUE, .offloaded = TRUE }, "offset.:rejected " },
    };
    g_autoptr(CwSuite) suite = load_suite(TRUE);
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *expected = g_strconcat(cases[_i].outcome, "ignored 0, skipped 0", NULL);

    for (guint i = 1; i < 10; i++) {
        g_autofree char *sound = g_strdup_printf("6f02 %04x", i * 1000);
        add_packet(capture, i == 6 ? cases[_i].packet : (CwTestSegment){ .udp = TRUE },
                   i == 6 ? cases[_i].hex : sound);
    }
    g_ptr_array_add(paths, cw_test_as_file(capture));
    assert_outcome(
        g_string_new(NULL),
        cw_engine_replay(&(CwJob){ .suite = suite, .reference_only = TRUE, .captures = paths }),
        expected);
}
END_TEST

START_TEST(a_cause_is_named_only_if_it_explains_every_instance)
{
    static const char *const cases[][3] = {
        { "6e09 01 0000000000000001", "6e09 02 0000000000000001", "" },
        { NUMBER("0000000080000000"), NUMBER("ffffffff80000000"), "numbers.values:signedness " },
        { NUMBER("0000000000000400"), NUMBER("0000000000000000"), "numbers.values:value " },
        { ONE NUMBER("0000000000000203"), NUMBER("0100000000000000") NUMBER("0302000000000000"),
          "numbers.values:byte-order " },
        { ONE NUMBER("0000000000000203"), NUMBER("0100000000000000") NUMBER("0000000000000204"),
          "numbers.values:value " },
        { ONE, "6e11 00 0000000000000001 0000000000000002", "numbers.values:value " },
        { ONE "6f02 03e8", "6f02 03e8" ONE, "" },
        { ONE "6f02 03e8", ONE "6f02 03e9", "offset.:rejected " },
    };
    g_autoptr(CwSuite) suite = load_suite(TRUE);
    g_autofree char *expected = g_strconcat(cases[_i][2], "ignored 0, skipped 0", NULL);
    g_auto(GStrv) paths = g_new0(char *, 3);

    for (guint16 side = 0; side < 2; side++) {
        g_autoptr(GByteArray) capture = cw_test_capture_new(101);
        add_stream(capture, (CwTestSegment){ .port = side }, cases[_i][side], 5U + side);
        paths[side] = cw_test_as_file(capture);
    }
    assert_outcome(g_string_new(NULL),
                   cw_engine_diff(&(CwJob){ .suite = suite, .reference_only = TRUE },
                                  &(CwDiffRequest){ .paths = { paths[0], paths[1] } }),
                   expected);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, decoders_find_the_ends_and_kinds_of_messages, 0, 2);
    tcase_add_loop_test(tests, the_codec_finds_its_footing_in_a_stream_that_began_earlier, 0, 2);
    tcase_add_test(tests, a_reply_is_known_from_its_own_connections_request);
    tcase_add_test(tests, a_prefix_that_a_reset_cut_off_is_no_lost_message);
    tcase_add_test(tests, a_length_that_reaches_past_the_end_hides_no_later_message);
    tcase_add_loop_test(tests, damage_is_told_from_other_refusals, 0, 6);
    tcase_add_loop_test(tests, a_cause_is_named_only_if_it_explains_every_instance, 0, 8);
}
