/*
 * Reassembly, framing and diff. The input is a few bytes that choose a framing, and then segments:
 * a byte of flags, a signed jump in the sequence, a length, and the payload.
 */
#include "capture/slice.h"
#include "engine/diff.h"
#include "fuzz.h"
#include "support/packets.h"

enum { SETTINGS = 6, SEGMENT_HEADER = 3 };
enum {
    SECOND = 0x01,
    REPLY = 0x02,
    UDP = 0x04,
    OTHER_PORT = 0x08,
    CUT = 0x10,
    DAMAGED = 0x20,
    CONTROL_SHIFT = 6
};

static CwTraffic *choose_traffic(const guint8 settings[SETTINGS])
{
    CwTraffic *traffic = cw_traffic_new();

    traffic->framing = (CwFraming)(settings[0] % (CW_FRAMING_DATAGRAM + 1));
    if (traffic->framing == CW_FRAMING_LENGTH) {
        traffic->length =
            (CwWireField){ settings[1] % 4U, settings[2] % 8U + 1, settings[2] >> 7, 0 };
        traffic->length_add = settings[3] % 16 - 4;
        traffic->length_unit = (settings[3] >> 6) + 1U;
        if (settings[1] & 0x80) {
            traffic->length_last = G_GUINT64_CONSTANT(1) << (8 * traffic->length.size - 1);
            traffic->length.mask = traffic->length_last - 1;
        }
    }
    traffic->fixed_size = settings[1] + 1U;
    traffic->delimiter = g_bytes_new(settings + 1, settings[3] % 2U + 1);
    traffic->id = (CwWireField){ settings[4] % 8U, settings[5] % 9U, settings[5] >> 7, 0 };
    return traffic;
}

static void add_segments(CwSlice rest, GByteArray *captures[2])
{
    static const guint8 controls[] = { CW_TEST_ACK, CW_TEST_SYN, CW_TEST_FIN, CW_TEST_RST };
    guint32 next[CUT] = { 0 }; /* by the flags that choose a stream */

    while (rest.length >= SEGMENT_HEADER) {
        guint flags = rest.bytes[0];
        CwTestSegment segment = { .udp = (flags & UDP) != 0,
                                  .reply = (flags & REPLY) != 0,
                                  .port = flags & OTHER_PORT,
                                  .sequence = next[flags % CUT] + (rest.bytes[1] ^ 0x80U) - 0x80U,
                                  .acknowledged = next[(flags ^ REPLY) % CUT],
                                  .flags = controls[flags >> CONTROL_SHIFT],
                                  .bytes = rest.bytes + SEGMENT_HEADER,
                                  .length = MIN(rest.bytes[2], rest.length - SEGMENT_HEADER),
                                  .damaged = (flags & DAMAGED) != 0 };

        segment.cut = flags & CUT ? segment.length / 2 : 0;
        next[flags % CUT] =
            segment.sequence + (guint32)segment.length + (segment.flags == CW_TEST_SYN);
        cw_test_add_segment(captures[flags & SECOND], segment);
        cw_slice_skip(&rest, SEGMENT_HEADER + segment.length);
    }
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize length)
{
    if (length < SETTINGS)
        return 0;

    g_autoptr(CwSuite) suite = cw_suite_new("/");
    g_autoptr(GByteArray) first = cw_test_capture_new(101);
    g_autoptr(GByteArray) second = cw_test_capture_new(101);

    g_ptr_array_add(suite->traffic, choose_traffic(bytes));
    add_segments((CwSlice){ bytes + SETTINGS, length - SETTINGS, 0 },
                 (GByteArray *[]){ first, second });

    const CwJob job = { .suite = suite };
    const char *a = cw_test_fill_slot(0, first->data, first->len);
    const char *b = cw_test_fill_slot(1, second->data, second->len);
    cw_result_free(cw_engine_diff(&job, &(CwDiffRequest){ .paths = { a, b } }));
    g_autoptr(CwResult) alike = cw_engine_diff(&job, &(CwDiffRequest){ .paths = { a, a } });

    /* Only its framing can be at fault when a capture is compared with itself. */
    for (guint i = 0; i < alike->findings->len; i++)
        g_assert(((const CwFinding *)alike->findings->pdata[i])->message[0] == '(');
    return 0;
}
