/* One value, what each encoder makes of it, and what decoders make of that. */
#pragma once

#include "compare/reading.h"

/* What a byte of an encoding is like. */
typedef enum {
    CW_BYTE_STALE = 1 << 0,    /* it comes from memory that the encoder never wrote */
    CW_BYTE_VOLATILE = 1 << 1, /* it changes from one encoding to the next */
    CW_BYTE_MASKED = 1 << 2,   /* it is either of these, here or on a peer with as many bytes */
} CwByteMark;

typedef struct {
    CwValue *value;
    const CwShape *varied; /* the field that sets it apart, or NULL */
    gboolean generated;    /* nobody is known to send it */
    gboolean
        doubtful; /* it has a null pointer, or text that is no UTF-8, which a codec may rule out */
    gboolean ran;
    CwPeerSet holders;    /* the encoders that can hold it, and are asked */
    CwPeerSet vouched;    /* further holders, which had it without fault as part of another trial */
    CwAnswer *encodings;  /* by peer */
    guint8 **marks;       /* by peer: a CwByteMark for each byte, or NULL if none has any */
    CwReading **readings; /* by sender; those with the same bytes share one */
    guint peer_count;
} CwTrial;

/* Counted. It takes `value`. */
CwTrial *cw_trial_new(const CwLab *lab, CwValue *value, gboolean generated);
CwTrial *cw_trial_ref(const CwTrial *trial);
void cw_trial_unref(CwTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTrial, cw_trial_unref)

GPtrArray *cw_trial_array_new(void);

/*
 * Encodes each CwTrial that has not run on its holders, with memory filled in two ways, and has
 * each decode its own bytes. Where bytes may differ by design, every decoder gets all of them.
 */
void cw_trials_run(CwLab *lab, const GPtrArray *trials);
void cw_trial_run(CwLab *lab, CwTrial *trial);

/* Gives the bytes of `senders` to `receivers` as well. */
void cw_trials_cross(CwLab *lab, const GPtrArray *trials, CwPeerSet senders, CwPeerSet receivers);
void cw_trial_cross(CwLab *lab, CwTrial *trial);

/* A peer's bytes, or NULL if it wrote none. */
GBytes *cw_trial_wire(const CwTrial *trial, guint peer);

/* Whether both wrote the same, apart from masked bytes. */
gboolean cw_trial_wires_agree(const CwTrial *trial, guint left, guint right);

/* Whether a peer encoded the value and, if it has a decoder, accepted its own bytes. */
gboolean cw_trial_got_through(const CwTrial *trial, guint peer);

/* Whether a trial's value suits every peer that another's does. */
gboolean cw_trial_is_common(const CwTrial *trial, const CwTrial *base);

/* Whom the others are held to in this trial: the lab's pivot, if it can hold the value. */
guint cw_trial_pivot(const CwLab *lab, const CwTrial *trial);

/* The peers whose types can hold a value; and in `path` the first part that some peer cannot. */
CwPeerSet cw_value_holders(const CwShape *shape, const CwValue *value, CwPeerSet peers,
                           CwPath *path);
