/* Names the kind of fault that a site's evidence shows. */
#pragma once

#include "explain/evidence.h"

/* Whether a sample counts against the site. With `excused`, only those out of domain do. */
gboolean cw_sample_is_bad(const CwSample *sample, gboolean excused);

/* `by_order` says that exactly the peers of the other byte order show a fault at this site. */
CwKind cw_classify(const CwEvidence *evidence, gboolean excused, gboolean by_order);

/* What a field's type says of the kind, given the kind that its values or bytes suggest. */
CwKind cw_classify_field(const CwLab *lab, const CwShape *field, guint pivot, guint peer,
                         CwKind suggested);
