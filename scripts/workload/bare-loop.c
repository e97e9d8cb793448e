/*
 * The codec alone: decodes and encodes each message of a file of frames, and prints the processor
 * seconds that this took, without the reading.
 */
#include "job.c" /* NOLINT(bugprone-suspicious-include): its functions are static */

#include <stdio.h>
#include <time.h>

enum { MOST_BYTES = 512 * 1024 * 1024, CAPACITY = 4096 };

/* Calls go through these, or the compiler would drop the work whose result nobody reads. */
static long (*volatile decode)(struct job *, const void *, size_t) = decode_job;
static long (*volatile encode)(const struct job *, void *, size_t) = encode_job;

int main(void)
{
    static uint8_t frames[MOST_BYTES], wire[CAPACITY];
    const uint8_t *end = frames + fread(frames, 1, sizeof frames, stdin);
    clock_t start = clock();

    for (const uint8_t *at = frames; at < end;) {
        const uint8_t *field = at;
        size_t length = get32(&field) + sizeof(uint32_t);
        struct job job = { 0 };

        if (decode(&job, at, length) < 0 || encode(&job, wire, sizeof wire) != (long)length)
            return EXIT_FAILURE;
        release_job(&job);
        at += length;
    }
    printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    return EXIT_SUCCESS;
}
