/* Spares emulated peers most probes of a wide message, by giving them many in one value. */
#pragma once

#include "explain/site.h"

/*
 * Runs the probes of `sites` around a base that has no symptom. The pivot runs each one. The other
 * peers run those that cannot be combined, and every probe of a site that shows any symptom.
 */
void cw_screen(CwLab *lab, const CwTrial *base, const GPtrArray *sites);
