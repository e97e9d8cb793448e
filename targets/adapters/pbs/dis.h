/* A model of DIS, the text encoding of PBS and TORQUE 2.5. */
#pragma once

#include "../cursor.h"

/* A number is a sign and digits, after their count if there are several, and so on. */
void dis_put_unsigned(struct writer *out, uint64_t number);
void dis_put_signed(struct writer *out, int32_t number);

/* Text is its length, then its bytes. A null pointer fails. */
void dis_put_text(struct writer *out, const char *text);

uint64_t dis_get_unsigned(struct reader *in);
int32_t dis_get_signed(struct reader *in);
char *dis_get_text(struct reader *in);

/* Fails unless the next number is `wanted`. */
void dis_expect(struct reader *in, uint64_t wanted);

/* What a decoder returns: the bytes consumed, CW_MORE or -1. */
long dis_result(const struct reader *in);
