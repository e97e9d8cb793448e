/* Lays a message that cannot be decoded along the fields of its counterpart that can. */
#pragma once

#include "diff/corpus.h"
#include "diff/wiremap.h"

/*
 * The size that each of the sound record's stretches most plausibly has in the other record.
 * NULL if no reading fits. The caller frees the array.
 */
gsize *cw_align(const GArray *stretches, const CwRecord *sound, const CwRecord *other);

/* Whether a stretch holds a number; or text, bytes or a list's element, which vary in length. */
gboolean cw_stretch_is_number(const CwStretch *stretch);
