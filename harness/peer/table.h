/* The flat table by which a runner fills and reads its build's structs. */
#pragma once

#include "type/message.h"

/*
 * The shape behind each node of a table, which is the same for every peer. A member of a union is
 * there twice: first for its tags. Free the array.
 */
GPtrArray *cw_table_nodes(const GPtrArray *messages);

GByteArray *cw_table_new(const GPtrArray *messages, const GPtrArray *nodes, guint peer,
                         guint timeout_ms);
