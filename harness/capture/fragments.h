/* Puts IP fragments together again, in bounded memory. */
#pragma once

#include "capture/ip.h"

typedef struct CwFragments CwFragments;

/*
 * Called for a datagram that was given up, with what there is of its start (perhaps nothing) and
 * the number of the packet in which it was first seen.
 */
typedef void (*CwFragmentsLost)(gpointer data, const CwIpPacket *start, guint64 number);

CwFragments *cw_fragments_new(CwFragmentsLost lost, gpointer data);
/* Gives up all unfinished datagrams. */
void cw_fragments_free(CwFragments *fragments);

/*
 * Takes a fragment. If it completes its datagram, turns `packet` into that and returns TRUE; the
 * payload then lives until the next call.
 */
gboolean cw_fragments_add(CwFragments *fragments, CwIpPacket *packet, guint64 number);
