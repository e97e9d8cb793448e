/* Socket addresses as values: bytes in the form that the runner's protocol.h describes. */
#pragma once

#include "value/value.h"

enum { CW_ADDRESS_HEADER = 3 }; /* the form and the family */

/*
 * Reads "10.0.0.7:6818", "[2001:db8::1]:7000", "[fe80::1%2]:7000", "unix:/run/socket", "none" or
 * "family 17". Returns NULL for anything else.
 */
CwValue *cw_address_parse(const char *text);

/* The same forms. An address that has none of them is followed by what is odd about it. */
char *cw_address_format(const CwValue *address);
