/* The user's files that a suite is made of. */
#pragma once

#include "suite/suite.h"

/*
 * The suite's file, its sources, and the headers that they include from their own folders or the
 * include path, whatever the #if around them. The list is the same for every target and machine.
 */
GPtrArray *cw_inventory_files(const CwSuite *suite);

/* A digest of those files, the flags, the vectors and the captures, but not of where they lie. */
char *cw_inventory_fingerprint(const CwSuite *suite);
