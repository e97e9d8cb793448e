/* Tells messages that were damaged on the way from others that no decoder accepts. */
#pragma once

#include "engine/mend.h"
#include "engine/run.h"
#include "engine/suspect.h"

typedef struct CwDamage CwDamage;

/* For one message. Its findings go straight to the run's result. */
CwDamage *cw_damage_new(const CwRun *run, CwInquiry *inquiry);
void cw_damage_free(CwDamage *damage);

/* Whether a refused message is still worth a search: not once refusals have proved to be the rule.
 */
gboolean cw_damage_is_possible(const CwDamage *damage);

/* Reports a refused message that lay in a packet whose checksum fails. */
void cw_damage_add_failed(CwDamage *damage, const CwSuspect *suspect);

/* Keeps another refused message, and takes the wires of both. Returns whether to settle now. */
gboolean cw_damage_add(CwDamage *damage, const CwSuspect *suspect, const CwNeighbours *neighbours);

/* Reports those kept that damage explains, and moves the others to an array of CwSuspect. */
void cw_damage_settle(CwDamage *damage, GArray *suspects);
