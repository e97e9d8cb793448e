/* One build of the codec, running. */
#pragma once

#include "peer/batch.h"
#include "peer/channel.h"
#include "type/binary.h"

/* What a peer's ABI is like, as its runner says. */
typedef struct {
    gboolean big_endian, char_is_signed;
    guint long_size, time_size;
    guint int64_alignment;
    guint long_double_size, long_double_digits;
} CwTraits;

typedef struct {
    char *name;   /* "armhf", or "armhf@v1.2" */
    char *target; /* as --target takes it; NULL if that is not known */
    CwTraits traits;
    CwBinary *binary;
    GPtrArray *declarations; /* of CwDeclaration (type/declaration.h) */
    CwChannel *channel;
    GQueue waiting; /* the count of requests in each batch that is under way */
    GQueue ready;   /* replies that have come, and not been collected */
    char *lost;     /* why the runner is gone, or NULL */
    /* What keeps its program in place, to be freed with the peer; or NULL. */
    GPtrArray *builds;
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

void cw_peer_send_table(CwPeer *peer, const GByteArray *table);

/* Queues a copy of the batch and returns at once. Any number may be under way. */
void cw_peer_submit(CwPeer *peer, const CwBatch *batch);

/*
 * The replies to the oldest batch that has not been collected: exactly one for each request. If
 * the runner itself is lost, those it never gave are CW_STATUS_FAILED, with the reason.
 */
GBytes *cw_peer_collect(CwPeer *peer);

/* The same for the batch that was submitted last. Earlier ones are kept to be collected. */
GBytes *cw_peer_collect_latest(CwPeer *peer);

/* Submits a batch and waits for its own replies, likewise. */
GBytes *cw_peer_ask(CwPeer *peer, const CwBatch *batch);

/* Reads the payload of a runner's greeting into its peer. */
gboolean cw_peer_read_greeting(CwPeer *peer, const guint8 *payload, gsize length);
