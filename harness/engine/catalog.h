/* The types that some headers declare, on each of several targets. */
#pragma once

#include "engine/job.h"
#include "finding/result.h"
#include "toolchain/selection.h"
#include "type/binary.h"

/* One target's view. */
typedef struct {
    const CwTarget *target;
    CwBinary *binary;
    GHashTable *types; /* CwType by name */
} CwEdition;

typedef struct {
    GArray *editions; /* of CwEdition: the reference, then the other targets that could be built */
    GPtrArray *names; /* of the structs and unions that were asked for, as C spells them */
    CwSelection *selection;
    GPtrArray *builds;
} CwCatalog;

/*
 * Compiles the sources of the job's suite. `wanted` names types with or without their keyword; if
 * it is NULL, those are taken that the sources themselves declare. Failures become problems of
 * `result`; the catalog is NULL if the reference fails or there is no type.
 */
CwCatalog *cw_catalog_new(const CwJob *job, const char *const *wanted, CwResult *result);
void cw_catalog_free(CwCatalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCatalog, cw_catalog_free)

const CwEdition *cw_catalog_edition(const CwCatalog *catalog, guint place);

/* The type of that name in one edition, or NULL. */
const CwType *cw_catalog_type(const CwCatalog *catalog, guint edition, const char *name);

/* Whether a type, behind any typedefs, is a complete struct or union. */
gboolean cw_catalog_is_record(const CwType *type);
