/* Puts a blame into words. */
#pragma once

#include "explain/blame.h"

/* The peers that a finding names: those that differ from the vector, or from the reference. */
CwPeerSet cw_describe_targets(const CwLab *lab, const CwBlame *blame);

/* The finding for a blame, with all but its `rerun`. It may put further questions to the peers. */
CwFinding *cw_describe(CwLab *lab, CwBlame *blame);
