/* Values in which every field varies at once, to catch what no single change brings out. */
#pragma once

#include "explain/site.h"

/* For each field, values that it has been seen to carry without fault. */
typedef struct CwPools CwPools;

CwPools *cw_pools_new(const CwMessage *message);
void cw_pools_free(CwPools *pools);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPools, cw_pools_free)

void cw_pools_add(CwPools *pools, const CwShape *field, const CwValue *value);

/*
 * Mix number `round` of `base`, the same in every run. Round 0 has the base's structure and each
 * field's most telling value. Unions keep their members.
 */
CwValue *cw_mix_new(const CwPools *pools, const CwValue *base, guint round);
