/* Makes one peer's shape of a message, from its type and the adapter's annotations. */
#pragma once

#include "type/declaration.h"
#include "type/shape.h"

/* Fills in the placements of `peer` alone. Fails where an annotation does not fit its member. */
CwShape *cw_shaping_build(const CwDeclaration *message, const GPtrArray *declarations, guint peer,
                          guint peer_count, GError **error);
