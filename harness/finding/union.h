/* Joining what two runs found about one message, field and kind. */
#pragma once

#include "finding/finding.h"

/* Adds the targets and groups of `other`, which is left in no useful state, to `finding`. */
void cw_finding_unite(CwFinding *finding, CwFinding *other);
