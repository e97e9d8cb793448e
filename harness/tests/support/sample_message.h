/* A message with every sort of field that a vector can give, made with no compiler. */
#pragma once

#include "type/message.h"

/* An array that owns the one CwMessage "sample". It has one peer. */
GPtrArray *cw_sample_messages(void);
