/* What a command asks of the engine. It borrows all that it points to. */
#pragma once

#include "finding/finding.h"
#include "suite/suite.h"

/* An older build of the codec, whose peers are named target@name. */
typedef struct {
    const char *name;
    const CwCodec *codec;
} CwRevision;

typedef struct {
    const CwSuite *suite;
    const GPtrArray *targets;   /* as typed; NULL or none for the suite's */
    gboolean reference_only;    /* run the reference alone, whatever the suite lists */
    const GPtrArray *messages;  /* names; NULL or none for all */
    const GPtrArray *captures;  /* paths: replay's operands */
    const CwRevision *revision; /* or NULL */
    const char *rerun;          /* the command so far, quoted, without --message and --target */
    guint timeout_ms;           /* 0 for the default */
    guint jobs;                 /* 0 for one a processor */
    /* If not NULL, is told now and then what the engine is at. */
    void (*progress)(const char *text);
    /* If not NULL, gets each finding early while a capture comes through a pipe. */
    void (*announce)(const CwFinding *finding);
} CwJob;
