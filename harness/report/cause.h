/* Findings with one root, which people read as one. */
#pragma once

#include "finding/result.h"

/* A cause is an array of borrowed CwFinding. Returns an array that owns them, in their order. */
GPtrArray *cw_causes_new(const CwResult *result);

/* The finding that stands for the cause. */
const CwFinding *cw_cause_finding(const GPtrArray *cause);

/* Where else it shows: "job.stamp, step.stamp and 7 more", or NULL. A `most` of 0 lists all. */
char *cw_cause_others(const GPtrArray *cause, gsize most);

/* The targets that differ in any of its findings. */
GStrv cw_cause_targets(const GPtrArray *cause);
