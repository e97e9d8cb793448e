/* Compares pairs of messages field by field, as the reference decodes them. */
#pragma once

#include "diff/tally.h"

typedef struct {
    CwCluster *cluster;
    GHashTable *ignored;    /* the CwShape that are left out, besides the volatile ones */
    GPtrArray *undecodable; /* gets the records of pairs of which neither side can be decoded */
    guint64 alike;          /* gets the count of pairs that differ in nothing that is compared */
} CwFieldComparison;

/* `records` are of the first capture. Each has a message, and a partner with other bytes. */
void cw_fields_compare(CwFieldComparison *comparison, const GPtrArray *records, CwTallies *tallies);
