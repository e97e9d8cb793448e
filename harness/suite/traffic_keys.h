/* The `traffic` key of a suite. */
#pragma once

#include "suite/yaml.h"

/* Appends a CwTraffic to `list` for each mapping of `node`, which may be NULL. */
gboolean cw_traffic_keys_read(CwYaml *node, GPtrArray *list, GError **error);
