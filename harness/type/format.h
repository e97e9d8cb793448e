/* Values as people read them. */
#pragma once

#include "type/shape.h"

/*
 * One line of ASCII or valid UTF-8 without control characters: 7, 0x01020304, STATE_IDLE, "text",
 * 00ff10, null, [1, 2], {id: 7}. Past `limit` bytes it ends in "..."; 0 is no limit.
 */
char *cw_format_value(const CwShape *shape, const CwValue *value, gsize limit);

/* A path with its indexes: "steps[2].id". */
char *cw_format_path(const CwShape *root, const CwPath *path);
