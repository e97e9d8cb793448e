/* The `codec` key of a suite. */
#pragma once

#include "base/codec.h"
#include "suite/yaml.h"

/* Fills `codec` from `node`, which may be NULL. */
gboolean cw_codec_keys_read(const CwYaml *node, CwCodec *codec, GError **error);
