#include "dis.h"

#include <crosswire.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DIGITS = 20 };

static void put_count(struct writer *out, int count)
{
    char digits[MOST_DIGITS + 1];

    if (count > 1) {
        int length = snprintf(digits, sizeof digits, "%d", count);

        put_count(out, length);
        put_bytes(out, digits, (size_t)length);
    }
}

static void put_integer(struct writer *out, char sign, uint64_t magnitude)
{
    char digits[MOST_DIGITS + 1];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, magnitude);

    put_count(out, length);
    put_bytes(out, &sign, 1);
    put_bytes(out, digits, (size_t)length);
}

void dis_put_unsigned(struct writer *out, uint64_t number)
{
    put_integer(out, '+', number);
}

void dis_put_signed(struct writer *out, int32_t number)
{
    put_integer(out, number < 0 ? '-' : '+', (uint64_t)llabs(number));
}

void dis_put_text(struct writer *out, const char *text)
{
    if (text == NULL) {
        out->failed = true;
        return;
    }
    dis_put_unsigned(out, strlen(text));
    put_bytes(out, text, strlen(text));
}

/* A failure for want of input is told from any other by `used`, which is then past the end. */
static bool has(struct reader *in, uint64_t size)
{
    if (!in->failed && size > in->length - in->used) {
        in->used = in->length + 1;
        in->failed = true;
    }
    return !in->failed;
}

static uint64_t get_digits(struct reader *in, uint64_t count)
{
    uint64_t number = 0;

    for (uint64_t i = 0; i < count && has(in, 1); i++) {
        unsigned digit = (unsigned)get_number(in, 1) - '0';

        in->failed |=
            digit > 9 || (digit == 0 && i == 0 && count > 1) || number > (UINT64_MAX - digit) / 10;
        number = number * 10 + digit;
    }
    return number;
}

static uint64_t get_integer(struct reader *in, bool *negative)
{
    uint64_t count = 1;

    while (has(in, 1) && in->start[in->used] != '+' && in->start[in->used] != '-') {
        count = get_digits(in, count);
        in->failed |= count < 2 || count > MOST_DIGITS;
    }
    *negative = has(in, 1) && get_number(in, 1) == '-';
    return get_digits(in, count);
}

uint64_t dis_get_unsigned(struct reader *in)
{
    bool negative = false;
    uint64_t number = get_integer(in, &negative);

    in->failed |= negative;
    return number;
}

int32_t dis_get_signed(struct reader *in)
{
    bool negative = false;
    uint64_t magnitude = get_integer(in, &negative);

    in->failed |= magnitude > (uint64_t)INT32_MAX + negative;
    return (int32_t)(negative ? 0 - magnitude : magnitude);
}

char *dis_get_text(struct reader *in)
{
    uint64_t length = dis_get_unsigned(in);
    char *text = has(in, length) ? calloc((size_t)length + 1, 1) : NULL;

    if (text == NULL) {
        in->failed = true;
        return NULL;
    }
    get_bytes(in, text, (size_t)length);
    return text;
}

void dis_expect(struct reader *in, uint64_t wanted)
{
    uint64_t found = dis_get_unsigned(in);

    in->failed |= found != wanted;
}

long dis_result(const struct reader *in)
{
    return in->used > in->length ? CW_MORE : consumed(in);
}
