/* How a codec died on a case, or broke its contract. */
#pragma once

#include "peer/peer.h"

typedef struct {
    enum cw_manner manner;
    enum cw_phase phase;
    enum cw_site site;
    guint32 code, detail;
} CwDeath;

/* Reads the payload of a reply whose status is CW_STATUS_DIED. */
CwDeath cw_death_read(GBytes *payload);

/* "SIGBUS in get_u64 (proto.c:41)", "calls exit(0)", "does not answer". */
char *cw_death_describe(CwPeer *peer, GBytes *payload);

/* Whether it was SIGBUS. */
gboolean cw_death_is_misaligned(GBytes *payload);

/* Whether it takes seconds or gigabytes to come about: a hang, or memory that is eaten. */
gboolean cw_death_is_slow(GBytes *payload);
