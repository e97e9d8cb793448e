/* Finds where frames start when that is in doubt: after a gap, or when the length makes no sense.
 */
#pragma once

#include "framing/ruler.h"

typedef struct {
    gsize passed;   /* bytes in which no frame starts */
    gboolean found; /* one starts right after them; if not, more bytes are needed */
} CwFooting;

/*
 * Looks for the start of a frame. `likely` says that the first byte may well be one, as at the
 * start of a segment. `longest` is the longest frame that the capture has had.
 */
CwFooting cw_footing_find(const CwRuler *ruler, const CwUncut *uncut, gboolean likely,
                          gsize longest);

typedef enum {
    CW_LENGTH_UNDECIDED, /* more bytes are needed */
    CW_LENGTH_AS_STATED, /* the suite's length field fits, or no other one does */
    CW_LENGTH_OTHER,     /* the frames have the field of `other` */
    CW_LENGTH_OTHER_ONCE /* the first frame alone has */
} CwLengthVerdict;

/* Whether the bytes make sense only with a length field of another order or width. */
CwLengthVerdict cw_footing_judge_length(const CwRuler *ruler, const CwUncut *uncut,
                                        gboolean at_boundary, CwRuler *other);

/* A length above this is doubted before its bytes are waited for. */
enum { CW_SUSPECT_LENGTH = 16 * 1024 * 1024 - 1 };
