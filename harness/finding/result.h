/* All that a run found and covered. Every report is a view of this; it owns all it points to. */
#pragma once

#include "finding/finding.h"
#include "finding/layout.h"

/* The values are the exit statuses. */
typedef enum { CW_VERDICT_PASS, CW_VERDICT_FAIL, CW_VERDICT_INCOMPLETE } CwVerdict;

/* How a receiver fared with a sender's messages. A later state outranks an earlier one. */
typedef enum {
    CW_PAIR_UNCHECKED,
    CW_PAIR_FOLLOWS, /* not run, but the sender writes the bytes of one that agrees */
    CW_PAIR_AGREES,
    CW_PAIR_WARNS,
    CW_PAIR_FAILS,
} CwPairState;

typedef enum {
    CW_FIELD_LOCATED,     /* varied, and found on the wire */
    CW_FIELD_COMPARED,    /* compared in decoded messages, but not found on the wire */
    CW_FIELD_NOT_COVERED, /* `reason` says why */
    CW_FIELD_EXCLUDED,    /* the adapter says that it never travels */
} CwFieldState;

typedef struct {
    char *field;
    CwFieldState state;
    char *reason; /* or NULL */
    char *hint;   /* the annotation that would cover it; or NULL */
} CwFieldCoverage;

typedef struct {
    char *message;
    guint64 cases;     /* that got through */
    GPtrArray *fields; /* of CwFieldCoverage */
    GPtrArray *notes;  /* of strings: what all targets do alike, masked bytes, one-way messages */
} CwCoverage;

typedef struct {
    guint64 vectors, generated, replayed, ignored, skipped;
} CwCounts;

typedef struct {
    char *command; /* "check", "replay", ... */
    char *suite;   /* the suite's file, or its first source; or NULL */
    char *reference;
    GStrv targets;
    CwCounts counts;
    GPtrArray *findings; /* of CwFinding */
    GPtrArray *coverage; /* of CwCoverage */
    GPtrArray *problems; /* of strings: why the job was not done in full, as in a GError */
    GPtrArray *notes;    /* of strings: facts that fail nothing, such as targets left out */
    CwPairState *grid;   /* a row for each sender in `targets`; NULL until a pair is marked */
    gboolean strict;     /* warnings fail too */
    GStrv same_wire;     /* targets that wrote the reference's bytes in every case they encoded */
    GStrv matrix;        /* the targets that the suite lists, whichever of them ran */
    GStrv messages;      /* those that --message asked for; none for all */
    gboolean is_whole;   /* it is of a check, which tries all that the suite has */
    char *fingerprint;   /* of the codec and suite, the same in every job of a matrix; or NULL */
    GPtrArray *stale;    /* of strings: accepted findings that no longer occur, which fail */
    GPtrArray *layouts;  /* of CwLayout */
} CwResult;

CwResult *cw_result_new(const char *command);
void cw_result_free(CwResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwResult, cw_result_free)

/* Copies both. Call it before marking pairs. */
void cw_result_set_targets(CwResult *result, const char *const *targets, const char *reference);

/* A text that is already listed is not added again. */
void cw_result_add_problem(CwResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
void cw_result_add_note(CwResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Raises a cell of the grid to at least `state`. Sender and receiver are places in `targets`. */
void cw_result_mark_pair(CwResult *result, guint sender, guint receiver, CwPairState state);

CwPairState cw_result_pair(const CwResult *result, guint sender, guint receiver);

/* Appends an empty entry, which the result owns. */
CwCoverage *cw_result_add_coverage(CwResult *result, const char *message);
void cw_coverage_add_field(CwCoverage *coverage, const char *field, CwFieldState state,
                           const char *reason, const char *hint);

/*
 * Readies the findings for reports: puts the worst first but otherwise keeps their order, makes
 * their paths relative to the working directory, and reads their source lines.
 */
void cw_result_finish(CwResult *result);

/* Whether this finding alone makes the verdict "fail". */
gboolean cw_result_fails_on(const CwResult *result, const CwFinding *finding);

CwVerdict cw_result_verdict(const CwResult *result);

/* The names that reports use, by value. Each list ends with NULL. */
extern const char *const cw_verdict_names[];
extern const char *const cw_pair_names[];
extern const char *const cw_field_state_names[];
