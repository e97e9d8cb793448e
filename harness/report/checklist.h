/* A result as tests that pass or fail, for the formats that test runners read. */
#pragma once

#include "finding/result.h"

typedef enum { CW_ITEM_PASSED, CW_ITEM_SKIPPED, CW_ITEM_FAILED, CW_ITEM_BROKEN } CwItemState;

typedef struct {
    char *group; /* a target, or "run" for what concerns the whole job */
    char *name;  /* unique in the list */
    CwItemState state;
    const char *type; /* of a failure: the finding's kind */
    char *headline;   /* why it did not pass; or NULL */
    GString *details; /* escaped lines, which may be there for a pass too: warnings */
} CwItem;

/*
 * An item for each message on each target, and one for each problem and stale acceptance. Items of
 * one group are together. The list is never empty, and all pass or are skipped only if the verdict
 * is a pass. The array owns them.
 */
GPtrArray *cw_checklist_new(const CwResult *result);
