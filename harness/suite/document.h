/* Reading YAML into nodes. */
#pragma once

#include "suite/yaml.h"

/*
 * Reads the one document in `text`; an empty one gives a null node. Refuses repeated keys, tags
 * other than !hex, and nesting or aliases past the limits. Errors call the file `name`.
 */
CwYaml *cw_document_parse(const char *name, const char *text, gsize length, GError **error);

CwYaml *cw_document_load(const char *path, GError **error);
