/* Where code hosts are told that a finding lies. */
#pragma once

#include "finding/result.h"

typedef struct {
    char *path; /* from the repository's root */
    guint line;
} CwLocation;

/* The root of the git work tree around the working directory, or else that directory. */
char *cw_location_root(void);

/*
 * The finding's declaration. A code host can show nothing outside the repository, so for a
 * system header, or a NULL finding, it is the top of the suite.
 */
CwLocation cw_location_of(const CwResult *result, const CwFinding *finding, const char *root);

void cw_location_clear(CwLocation *location);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwLocation, cw_location_clear)
