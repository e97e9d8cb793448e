/* Pairs the messages of two captures, despite insertions, losses and another order. */
#pragma once

#include "diff/corpus.h"

/*
 * Sets the `partner` of each record that has one. Equal messages are paired first, then those that
 * are much nearer to each other than to their neighbours. The rest are paired in order where the
 * captures are of different runs, and left alone where they stand out as lost or inserted.
 */
void cw_pair_records(CwCorpus *corpus);
