/* A fault that has been attributed, with the case that shows it. It becomes a finding. */
#pragma once

#include "explain/survey.h"

/* What a finding says beyond its kind. */
typedef enum {
    CW_REMARK_NONE,
    CW_REMARK_TRAILING,    /* the padding follows the field */
    CW_REMARK_CHECKSUM,    /* only bytes that many fields change are different */
    CW_REMARK_CANNOT_HOLD, /* the value does not fit the member's type */
    CW_REMARK_UNREAD,      /* decoders stop before the end of the frame */
    CW_REMARK_ACCEPTS_BAD, /* a vector that must be refused is accepted */
    CW_REMARK_TAINT,       /* a later case dies of this one */
    CW_REMARK_MISALIGNS,   /* its length moves a later load to where that traps */
    CW_REMARK_OUT_OF_DOMAIN,
} CwRemark;

typedef struct {
    guint peer;
    const CwShape *shape;
    CwExtent extent;
} CwNeighbour;

typedef struct {
    CwKind kind;
    CwSeverity severity;
    CwSide side;
    CwRemark remark;
    const CwShape *field; /* or NULL */
    CwPath path;
    CwPeerSet peers; /* those that differ from `pivot` */
    guint pivot;
    gboolean absolute; /* they are wrong in themselves, or by a vector, not just different */
    guint64 count;

    /* The example: a value, or bytes that were given to decoders. */
    CwTrial *trial;
    CwReading *reading;
    char *origin;      /* or NULL if it was generated */
    CwValue *expected; /* what a vector says that `reading` holds, or NULL */
    GBytes *truth;     /* what a vector says that `trial` encodes to, or NULL */
    CwExtent truth_extent;
    GBytes *death; /* of a taint */
    CwPeerSet located;
    CwExtent extents[CW_MAX_PEERS]; /* of the field, in the example's bytes on each located peer */
    GArray *neighbours;             /* of CwNeighbour, or NULL */
} CwBlame;

/* An error with no example. `path` may be NULL for none. */
CwBlame *cw_blame_new(const CwLab *lab, CwKind kind, CwSide side, const CwPath *path,
                      CwPeerSet peers);
void cw_blame_free(CwBlame *blame);

/* The same, with a trial of a survey for its example. `site` may be -1. */
CwBlame *cw_blame_new_at(const CwSurvey *survey, CwKind kind, CwSide side, gint site,
                         const CwTrial *trial, CwPeerSet peers);

void cw_blame_place(CwBlame *blame, CwPeerSet peers, CwExtent extent);

/* The member path that is blamed, or "". */
const char *cw_blame_field(const CwBlame *blame);

/* An array that owns blames, one for each field and kind. */
GPtrArray *cw_blames_new(void);

/* Takes `blame`, perhaps merging it into an earlier one. Returns the one that stands. */
CwBlame *cw_blames_add(GPtrArray *blames, CwBlame *blame);

/* Moves all of `from` likewise. Those without an origin get a copy of `origin`, unless that is
 * NULL. */
void cw_blames_move(GPtrArray *blames, GPtrArray *from, const char *origin);

/* Takes peers out of a vague blame where a more exact one on the same field has them. */
void cw_blames_tidy(GPtrArray *blames);

/* The peers that have a fault which moves later fields. */
CwPeerSet cw_blames_shifted(const GPtrArray *blames);

/* The peers that have an error on this field. */
CwPeerSet cw_blames_on(const GPtrArray *blames, const CwShape *field);

/* The peers that have any error. */
CwPeerSet cw_blames_peers(const GPtrArray *blames);

/* The peers with a fault that any value may bring on again, under another field's name. */
CwPeerSet cw_blames_unsettled(const GPtrArray *blames);
