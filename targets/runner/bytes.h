/*
 * Copying, filling and comparing for the path that every captured message takes. Under an emulator
 * each call and return is a search for translated code, and libc's vector instructions are
 * emulated slowly, so short runs of bytes are handled here, in line and a word at a time.
 */
#ifndef CROSSWIRE_BYTES_H
#define CROSSWIRE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define CW_RT_INLINE static inline __attribute__((always_inline))

/* An emulator chains its translations only within a page, so a hot function starts one. */
#define CW_RT_HOT __attribute__((noinline, aligned(4096)))
#define CW_RT_APART static __attribute__((noinline))

enum { CW_RT_WORD = sizeof(unsigned long), CW_RT_STEP = 24, CW_RT_SHORT = 512 };

/* The empty statement keeps the compiler from turning a loop back into a call. */
CW_RT_INLINE unsigned long cw_rt_opaque(unsigned long word)
{
    __asm__ volatile("" : "+r"(word));
    return word;
}

CW_RT_INLINE unsigned long cw_rt_get_word(const uint8_t *at)
{
    unsigned long word = 0;

    memcpy(&word, at, sizeof word);
    return cw_rt_opaque(word);
}

CW_RT_INLINE void cw_rt_set_word(uint8_t *at, unsigned long word)
{
    memcpy(at, &word, sizeof word);
}

CW_RT_INLINE bool cw_rt_is_short(size_t length)
{
    return length - CW_RT_STEP <= CW_RT_SHORT;
}

/* Does `statement` for each word of a short run. The last step overlaps the one before. */
#define CW_RT_EACH_WORD(length, statement)                                                    \
    for (size_t step = 0, last = (length)-CW_RT_STEP;; step += CW_RT_STEP) {                  \
        step = step < last ? step : last;                                                     \
        _Pragma("GCC unroll 8") for (size_t word = 0; word < CW_RT_STEP / CW_RT_WORD; word++) \
        {                                                                                     \
            const size_t at = step + word * CW_RT_WORD;                                       \
            (statement);                                                                      \
        }                                                                                     \
        if (step == last)                                                                     \
            break;                                                                            \
    }

CW_RT_INLINE void cw_rt_copy(uint8_t *to, const uint8_t *from, size_t length)
{
    if (cw_rt_is_short(length)) {
        CW_RT_EACH_WORD(length, cw_rt_set_word(to + at, cw_rt_get_word(from + at)))
    } else if (length > 0) {
        memcpy(to, from, length);
    }
}

CW_RT_INLINE void cw_rt_set(uint8_t *to, uint8_t byte, size_t length)
{
    const unsigned long filling = cw_rt_opaque(~0UL / UINT8_MAX * byte);

    if (cw_rt_is_short(length)) {
        CW_RT_EACH_WORD(length, cw_rt_set_word(to + at, filling))
    } else {
        memset(to, byte, length);
    }
}

CW_RT_INLINE bool cw_rt_equal(const uint8_t *left, const uint8_t *right, size_t length)
{
    unsigned long differences = 0;

    if (!cw_rt_is_short(length))
        return memcmp(left, right, length) == 0;
    CW_RT_EACH_WORD(length, differences |= cw_rt_get_word(left + at) ^ cw_rt_get_word(right + at))
    return differences == 0;
}

#endif
