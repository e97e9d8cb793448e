#include "diff/pairing.h"
#include "support/packets.h"
#include "support/test.h"

#include <string.h>

enum { FRAME_SIZE = 16, KEY_SIZE = 8, STREAMS = 3 };

/* Frames of a stream's number, a counter and a clock. The second run is later, and loses some. */
static char *make_run(guint frames, guint run, GRand *random, guint64 *lost)
{
    g_autoptr(GByteArray) capture = cw_test_capture_new(101);

    for (guint place = 0; place < STREAMS; place++) {
        g_autoptr(GByteArray) bytes = g_byte_array_new();

        for (guint i = 0; i < frames; i++) {
            if (run == 1 && g_rand_int_range(random, 0, 50) == 0) {
                ++*lost;
                continue;
            }
            cw_test_put(bytes, (place + run) % STREAMS, 4, FALSE);
            cw_test_put(bytes, i, 4, FALSE);
            cw_test_put(bytes, 1700000000 + run * 5000 + i / 10, 8, FALSE);
        }
        cw_test_add_stream(capture, (CwTestSegment){ .port = (guint16)(1 + place) }, bytes, 1000);
    }
    return cw_test_as_file(capture);
}

static void check_partner(CwRecord *record, gpointer unpaired)
{
    if (record->partner)
        ck_assert(memcmp(record->bytes, record->partner->bytes, KEY_SIZE) == 0);
    else
        ++*(guint64 *)unpaired;
}

START_TEST(losses_do_not_shift_messages_that_all_differ_a_little)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(GPtrArray) traffic = g_ptr_array_new();
    g_autoptr(CwTraffic) fixed = cw_traffic_new();
    g_autoptr(CwResult) result = cw_result_new("diff");
    guint64 lost = 0;
    guint64 unpaired = 0;
    guint frames = _i % 2 ? 3000 : 200;
    g_autofree char *first = make_run(frames, 0, random, &lost);
    g_autofree char *second = make_run(frames, 1, random, &lost);

    fixed->framing = CW_FRAMING_FIXED;
    fixed->fixed_size = FRAME_SIZE;
    g_ptr_array_add(traffic, fixed);

    g_autoptr(CwCorpus) corpus = cw_corpus_load((const char *[]){ first, second },
                                                &(CwCorpusSource){ .traffic = traffic }, result);
    cw_pair_records(corpus);
    cw_corpus_each(corpus, 0, check_partner, &unpaired);
    ck_assert_uint_eq(unpaired, lost);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, losses_do_not_shift_messages_that_all_differ_a_little, 0, 4);
}
