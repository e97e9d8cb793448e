/* Reads a capture into text that a test can compare. */
#pragma once

#include "support/packets.h"

/*
 * A line for each stream with chunks, as its connection closes: "0> hello[3]world" or "0< reply",
 * where [3] stands for missing bytes and "!" follows a damaged chunk. Then the losses, without
 * their hints; or the error.
 */
char *cw_test_transcribe(const GByteArray *capture);

#define cw_assert_transcript(capture, expected)                    \
    do {                                                           \
        g_autofree char *transcript = cw_test_transcribe(capture); \
        ck_assert_str_eq(transcript, expected);                    \
    } while (0)
