/* One build of the codec, running. */
#pragma once

#include "peer/batch.h"
#include "type/binary.h"

/* What a peer's ABI is like, as its runner says. */
typedef struct {
    gboolean big_endian, char_is_signed;
    guint long_size, time_size;
    guint int64_alignment;
    guint long_double_size, long_double_digits;
} CwTraits;

typedef struct CwChannel CwChannel;

typedef struct {
    char *name; /* "armhf", or "armhf@v1.2" */
    CwTraits traits;
    CwBinary *binary;
    GPtrArray *declarations; /* of CwDeclaration (type/declaration.h) */
    CwChannel *channel;
} CwPeer;

/*
 * Starts `argv` and returns at once, so that peers start side by side. `program` is the ELF file
 * with its debug information. A NULL `environment` or `directory` is inherited.
 */
CwPeer *cw_peer_start(const char *name, const char *program, const char *const *argv,
                      const char *const *environment, const char *directory, GError **error);

/* Waits until the adapter is set up and has described itself. */
gboolean cw_peer_greet(CwPeer *peer, GError **error);

/* Ends the runner and its worker. */
void cw_peer_free(CwPeer *peer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPeer, cw_peer_free)

/* Queues a copy of the batch and returns at once. Any number may be under way. */
void cw_peer_submit(CwPeer *peer, const CwBatch *batch);

/*
 * The replies to the oldest batch that has not been collected: exactly one for each request. If
 * the runner itself is lost, those it never gave are CW_STATUS_FAILED, with the reason.
 */
GBytes *cw_peer_collect(CwPeer *peer);
