/* Blames for decoders that make different things of the same bytes. */
#pragma once

#include "explain/blame.h"

/* The kind of one difference between two decoded values. */
CwKind cw_misread_kind(const CwLab *lab, const GArray *differences, guint place, guint pivot,
                       guint peer);

/* Whether a difference is only the count, or the list, of another that says more. */
gboolean cw_misread_is_echo(const GArray *differences, guint place);

/*
 * `pivot` accepted the reading, and `peer` did not agree. Adds what can be attributed, and returns
 * whether anything could.
 */
gboolean cw_explain_reading(CwLab *lab, const CwReading *reading, guint pivot, guint peer,
                            GPtrArray *blames);

/* A crash or hang, for an answer that is CW_DIED. */
CwKind cw_death_kind(const CwAnswer *answer);
