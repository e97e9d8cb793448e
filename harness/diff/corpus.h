/* The messages of the two captures that are compared, in memory. */
#pragma once

#include "finding/result.h"
#include "framing/frame.h"
#include "peer/cluster.h"

/* Messages of one type, or frames with one id. Only those of one category are paired. */
typedef struct {
    char *name;
    CwMessage *message; /* NULL where nothing decodes them */
    gboolean whole;     /* they are whole streams, since nothing says where messages end */
    guint64 key;
    guint64 counts[2]; /* in each capture */
    /* Pairing's notes. */
    gsize spread;  /* the bytes in which two different ones typically differ */
    gsize kinship; /* the bytes that they have in common, at the most */
    guint64 near;  /* how many found a near partner */
} CwCategory;

typedef struct CwTrack CwTrack;
typedef struct CwRecord CwRecord;

struct CwRecord {
    const guint8 *bytes;
    gsize length;
    guint64 packet : 62;
    guint64 damaged : 1;
    guint64 identical : 1; /* to its partner */
    CwCategory *category;
    CwTrack *track;
    CwRecord *partner; /* in the other capture; or NULL */
};

/* One direction of a connection. */
struct CwTrack {
    GString *bytes;
    GArray *records; /* of CwRecord */
    GArray *marks;   /* for a whole stream, of CwTrackMark; else NULL */
    CwOrigin *origin;
    gboolean cut; /* a whole stream may have gone on; it stops at its first gap */
};

typedef struct {
    guint64 end, packet;
} CwTrackMark;

typedef struct CwDialogue CwDialogue;
struct CwDialogue {
    CwTrack *tracks[2]; /* to the server and to the client; either may be NULL */
    CwDialogue *partner;
};

typedef struct {
    const char *name;
    GPtrArray *dialogues; /* in the order of their first messages */
    guint64 records;
    gboolean lossy; /* some of its messages may not be here */
} CwLoaded;

typedef struct {
    CwLoaded captures[2];
    GPtrArray *categories;
    GHashTable *by_key;
} CwCorpus;

typedef struct {
    const GPtrArray *traffic; /* of CwTraffic */
    CwCluster *cluster;       /* or NULL */
    /* Whether to load a message; NULL for all. */
    gboolean (*wants)(gconstpointer data, const CwMessage *message);
    gconstpointer data;
    void (*progress)(const char *text); /* or NULL */
} CwCorpusSource;

/* Counts and reports as cw_frames_read() does. NULL if either file is no capture. */
CwCorpus *cw_corpus_load(const char *const paths[2], const CwCorpusSource *source,
                         CwResult *result);
void cw_corpus_free(CwCorpus *corpus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCorpus, cw_corpus_free)

/* Calls `function` for each record of one capture, stream by stream. */
void cw_corpus_each(const CwCorpus *corpus, guint capture,
                    void (*function)(CwRecord *record, gpointer data), gpointer data);

/* Wireshark's number for the frame that completes a record or, in a whole stream, holds a byte. */
guint64 cw_record_packet(const CwRecord *record, gsize offset);
