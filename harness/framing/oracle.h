/* What the codec can tell framing. With no codec, it knows only the ids that it has been shown. */
#pragma once

#include "peer/cluster.h"

typedef struct CwOracle CwOracle;

/* What became of some bytes. */
typedef struct {
    enum cw_status status;
    CwMessage *message; /* whose decoder took them; or NULL */
    guint64 length;     /* that it took, or of the frame */
} CwOpinion;

/* `cluster` may be NULL. */
CwOracle *cw_oracle_new(CwCluster *cluster);
void cw_oracle_free(CwOracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwOracle, cw_oracle_free)

CwCluster *cw_oracle_cluster(const CwOracle *oracle);

/* The CwMessage with a decoder and this id, or any id if `id` is NULL. NULL if there are none. */
const GPtrArray *cw_oracle_candidates(CwOracle *oracle, const gint64 *id);

/* With no codec, notes an id that a sound frame had. */
void cw_oracle_learn(CwOracle *oracle, gint64 id);
gboolean cw_oracle_knows(CwOracle *oracle, gint64 id);

/*
 * Which of the candidates takes the most of `bytes` on the reference; or, if none does and
 * `widely` is set, on another peer.
 */
CwOpinion cw_oracle_decode(CwOracle *oracle, const GPtrArray *candidates, const guint8 *bytes,
                           gsize length, gboolean widely);

/* Whether the decoders say that these bytes are not the protocol. */
gboolean cw_oracle_disowns(CwOracle *oracle, const guint8 *bytes, gsize length);

/*
 * Asks the adapter's CW_FRAME. One question answers for the frames that follow too, so call
 * cw_oracle_forget() before asking about other bytes that may have the same address.
 */
CwOpinion cw_oracle_frame(CwOracle *oracle, const guint8 *bytes, gsize length);
void cw_oracle_forget(CwOracle *oracle);

/* Why the adapter's function last failed or died; NULL if it never has. */
const char *cw_oracle_failure(const CwOracle *oracle);
void cw_oracle_note_reply(CwOracle *oracle, const CwReply *reply, const char *function);
