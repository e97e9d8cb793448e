/* A blame's example, laid out for a reader: what each group of targets does with it. */
#pragma once

#include "explain/blame.h"

/* Gives every decoder the example's bytes, which the other functions here need. */
void cw_exhibit_prepare(CwLab *lab, CwBlame *blame);

/* Sets the finding's example, groups and effect. */
void cw_exhibit_show(const CwLab *lab, const CwBlame *blame, CwFinding *finding);

/* The peers that took part in the example. */
CwPeerSet cw_exhibit_peers(const CwBlame *blame);

/* Whether `receiver` fails to get the example's value from `sender`. */
gboolean cw_exhibit_fails(const CwLab *lab, const CwBlame *blame, guint sender, guint receiver);
