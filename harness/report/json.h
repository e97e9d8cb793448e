/* The JSON report, which is the one that can be read back. */
#pragma once

#include "finding/result.h"

enum { CW_JSON_FORMAT = 1 };

/* A member of a struct, and its key in the report. A list of them ends with a NULL key. */
typedef struct {
    const char *key;
    glong offset;
} CwJsonMember;

extern const CwJsonMember cw_json_finding_texts[]; /* of CwFinding; each may be NULL */
extern const CwJsonMember cw_json_counts[];        /* of CwCounts */

/* Reads all but the layouts, trusting nothing. Errors call the file `name`. */
CwResult *cw_json_parse(const char *name, const char *text, gsize length, GError **error);

CwResult *cw_json_load(const char *path, GError **error);
