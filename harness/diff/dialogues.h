/* Pairs the connections of two captures by what they carry, whatever their addresses and ports. */
#pragma once

#include "diff/corpus.h"

/* Sets the `partner` of each dialogue that has one. */
void cw_dialogues_pair(CwCorpus *corpus);
