/* A suite as it was at an earlier commit. */
#pragma once

#include "suite/suite.h"

/*
 * Copies commit `ref` of the git repository around `suite` into the cache, and loads the suite from
 * there with `cflags` added. The work tree and its index are only read. If the commit is older than
 * the suite, the files that it lacks are taken from the work tree.
 */
CwSuite *cw_release_load(const CwSuite *suite, const char *ref, const GPtrArray *cflags,
                         GError **error);
