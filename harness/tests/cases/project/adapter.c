#include <crosswire.h>

#include "proto.h"

CW_MESSAGE(status, struct status, status_pack, status_unpack);
