/* Generated values: the source of cases that needs nothing from the user. */
#pragma once

#include "engine/inquiry.h"

/*
 * Varies every field of the message that can be reached, from a plain value and from the inquiry's
 * seeds. Returns FALSE if no value got through.
 */
gboolean cw_generate(CwInquiry *inquiry);
