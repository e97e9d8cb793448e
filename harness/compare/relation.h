/* The ways in which an architecture turns one value, or one run of bytes, into another. */
#pragma once

#include "finding/finding.h"
#include "type/shape.h"

/* A set of them. What explains every instance of a difference is the intersection of their sets. */
typedef enum {
    CW_RELATION_NONE = 0,
    CW_RELATION_SWAPPED = 1 << 0,  /* whole bytes changed places: reversed, or by words or halves */
    CW_RELATION_EXTENDED = 1 << 1, /* the same low bytes, extended with ones and with zeros */
    CW_RELATION_CUT = 1 << 2,      /* one is the other's low 8, 16 or 32 bits, or their limit */
    CW_RELATION_MOVED = 1 << 3,    /* some bytes changed places and the rest were lost */
    CW_RELATION_MIRRORED = 1 << 4, /* the same bits in reverse order */
    CW_RELATION_SHORTER = 1 << 5,  /* a list or string lost elements */
    CW_RELATION_SMEARED = 1 << 6,  /* all is ones above some byte whose top bit is set */
    CW_RELATION_ANY = (1 << 7) - 1,
} CwRelation;

/* What could explain two differing values of a field. The order of the two does not matter. */
CwRelation cw_relate_values(const CwShape *shape, const CwValue *left, const CwValue *right);

/* The same for two differing runs of bytes, in either byte order. */
CwRelation cw_relate_bytes(const guint8 *left, const guint8 *right, gsize length);

/* The kind that the best of these relations stands for; `value` for none. */
CwKind cw_relation_kind(CwRelation relations);
