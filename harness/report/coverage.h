/* The statement of what a run covered, and what it did not. */
#pragma once

#include "finding/result.h"
#include "report/pen.h"

/* "12 of 14 fields in 2 messages; 10 were located on the wire", or NULL if there is no coverage. */
char *cw_coverage_summary(const CwResult *result);

/* What was left out and why, with like entries joined. Unless `full`, long lists are cut short. */
void cw_coverage_write_gaps(const CwPen *pen, const CwResult *result, gboolean full);

/* A message's fields in one state, as "id, stamp.tv_sec", or NULL if it has none. */
char *cw_coverage_fields(const CwCoverage *coverage, CwFieldState state);

/* What a state is called in a sentence: "located on the wire". */
const char *cw_coverage_state_label(CwFieldState state);

/* Every message, with its fields by state. */
void cw_coverage_write_messages(const CwPen *pen, const CwResult *result);
