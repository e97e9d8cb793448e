/* The sentences that all reports share. They are plain text: each report escapes them its way. */
#pragma once

#include "finding/result.h"

/* "1,200", between two texts. */
void cw_wording_number(GString *out, const char *before, guint64 number, const char *after);

/* "1 vector", "1,200 vectors". */
void cw_wording_count(GString *out, guint64 count, const char *noun);

/* "a, b, c and 7 more". A `most` of 0 lists all. */
void cw_wording_list(GString *out, const char *const *names, gsize count, gsize most);

/* "error", "warning" or "accepted". */
const char *cw_wording_severity(const CwFinding *finding);

/* "status.uptime is 8 bytes on x86_64 but 4 bytes on armhf". */
char *cw_wording_headline(const CwFinding *finding);

/* "proto.h:14", or NULL. */
char *cw_wording_place(const CwFinding *finding);

/* "uptime = 0x01020304, from vector 'typical'", or NULL. */
char *cw_wording_example(const CwFinding *finding);

/* A group's label and targets. */
char *cw_wording_group(const CwGroup *group);

/* "3 vectors and 412 generated values on 6 targets", or NULL if nothing was counted. */
char *cw_wording_counts(const CwResult *result);

/* Why a message has no cases. */
const char *cw_wording_no_case(const CwResult *result);

/* What follows the verdict's name: "1 error, 2 warnings". */
char *cw_wording_verdict(const CwResult *result);

/* What a cell of the grid shows, and what that means. */
const char *cw_wording_pair(CwPairState state);
const char *cw_wording_pair_meaning(CwPairState state);

/* The meanings of the cells in the result's grid that do not speak for themselves, or NULL. */
char *cw_wording_legend(const CwResult *result);

/* The result's problems; if it has none but skipped messages, one that says so. Free the array. */
GPtrArray *cw_wording_problems(const CwResult *result);
