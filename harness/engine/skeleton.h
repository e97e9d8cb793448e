/* The text of an adapter whose functions are still to be filled in. */
#pragma once

#include "engine/catalog.h"

/*
 * It includes `headers` and has a message for each of the catalog's types. With `outermost`, the
 * types that are parts of others get none.
 */
GString *cw_skeleton_new(const CwCatalog *catalog, const GPtrArray *headers, gboolean outermost);
