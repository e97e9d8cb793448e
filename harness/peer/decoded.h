/* What the reference makes of a captured message. */
#pragma once

#include "peer/cluster.h"

/* The value in its reply to CW_OP_DECODE; NULL if that has none. */
CwValue *cw_decoded_value(const CwCluster *cluster, const CwMessage *message, const CwReply *reply);
