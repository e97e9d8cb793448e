/* Where experiments on one message are run: it puts questions to the peers and gathers answers. */
#pragma once

#include "peer/cluster.h"

typedef enum {
    CW_NOT_RUN, /* not asked, or not answered: the lab's failures say why */
    CW_ACCEPTED,
    CW_REFUSED,
    CW_DIED,
} CwOutcome;

/* Peers that give the same payload share one GBytes. */
typedef struct {
    CwOutcome outcome;
    GBytes *payload; /* the reply's, if accepted or died */
} CwAnswer;

typedef struct {
    guint32 operation;
    GBytes *payload;
    CwPeerSet peers;
    CwAnswer *answers;     /* by peer; those asked are replaced */
    const CwShape *varied; /* the field that sets this case apart, or NULL */
} CwQuestion;

/* A death that did not recur alone, so that an earlier case is at fault. */
typedef struct {
    guint peer;
    GBytes *death;
    gboolean found;        /* whether that case is known */
    const CwShape *varied; /* in it */
    gboolean encoding;
} CwTaint;

typedef struct CwHistory CwHistory;

typedef struct {
    CwCluster *cluster;
    CwMessage *message;
    CwPeerSet peers; /* those whose build has the message */
    guint pivot;     /* whom the others are held to: the reference, unless it is the one at fault */

    gboolean by_value;    /* bytes may differ between peers, so only decoded values count */
    gboolean is_volatile; /* a counter or clock reaches the wire */
    gboolean has_native;  /* some fields' bytes may differ by design */
    gboolean guard;       /* whether encoders get objects that cannot be overrun unnoticed */
    gboolean aside;       /* the questions are mangled messages, whose failures do not count */
    gboolean salvage; /* decoders give what they had read when they refused, as if that were all */
    gboolean fresh;   /* the next questions go to fresh workers */

    CwShape *overrun; /* a pointer to more than one object, or a count, that no annotation names */
    gboolean needs_pointers; /* every encoder died of a null pointer that was generated */
    guint64 generated;       /* values that were tried */
    CwPeerSet off_wire;      /* peers that have written other bytes than the reference */
    GPtrArray *failures;     /* of strings: why questions went unanswered */
    GArray *taints;          /* of CwTaint */
    CwHistory *histories;    /* private */
} CwLab;

CwLab *cw_lab_new(CwCluster *cluster, CwMessage *message, gboolean by_value);
void cw_lab_free(CwLab *lab);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwLab, cw_lab_free)

/* Asks an array of CwQuestion in batches. Deaths are confirmed alone, in a fresh worker. */
void cw_lab_ask(CwLab *lab, const GArray *questions);

/* Lets go of what was kept to trace a death back. */
void cw_lab_rest(CwLab *lab);

void cw_lab_add_failure(CwLab *lab, guint peer, const CwReply *reply);

CwAnswer *cw_answers_new(const CwLab *lab);
void cw_answers_free(CwAnswer *answers, guint count);

/* The peers among `peers` whose answer is `outcome`. */
CwPeerSet cw_answers_with(const CwAnswer *answers, CwPeerSet peers, CwOutcome outcome);

const CwTraits *cw_lab_traits(const CwLab *lab, guint peer);
