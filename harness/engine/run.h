/* One job while it runs: its peers, and an inquiry for each message. */
#pragma once

#include "engine/inquiry.h"
#include "engine/launch.h"

typedef struct {
    const CwJob *job;
    CwResult *result;
    CwCluster *cluster;
    GPtrArray *inquiries; /* by the message's index; NULL for one that the job leaves out */
} CwRun;

/* NULL if no peers could be launched; `result` then says why. */
CwRun *cw_run_new(const CwJob *job, CwResult *result);
void cw_run_free(CwRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRun, cw_run_free)

/* Turns what the inquiries have learnt into findings, the grid, coverage and problems. */
void cw_run_conclude(CwRun *run);

/* A blame as a finding, with the command that reruns it. */
CwFinding *cw_run_describe(const CwRun *run, CwInquiry *inquiry, CwBlame *blame);
