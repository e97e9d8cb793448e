/* Names the kind of fault that a site's evidence shows. */
#pragma once

#include "explain/evidence.h"

/* Whether a sample counts against the site. With `excused`, only those out of domain do. */
gboolean cw_sample_is_bad(const CwSample *sample, gboolean excused);

/* What sets the peers that show a fault apart from those that do not. */
typedef enum {
    CW_SPLIT_ORDER = 1 << 0, /* their byte order, perhaps at one word size only */
    CW_SPLIT_CHAR = 1 << 1,  /* the sign of char, and nothing else */
    CW_SPLIT_WORD = 1 << 2,  /* the size of long, and not their byte order */
} CwSplit;

/* `bad` are those among `peers` that show it. */
CwSplit cw_classify_split(const CwLab *lab, guint pivot, CwPeerSet peers, CwPeerSet bad);

CwKind cw_classify(const CwEvidence *evidence, gboolean excused, CwSplit split);

/* What a field's type says of the kind, given the kind that its values or bytes suggest. */
CwKind cw_classify_field(const CwLab *lab, const CwShape *field, guint pivot, guint peer,
                         CwKind suggested);
