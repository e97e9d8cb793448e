/* One thing that is wrong with one field of one message. Plain data that owns all it points to. */
#pragma once

#include <glib.h>

typedef enum {
    CW_KIND_SIZE,
    CW_KIND_BYTE_ORDER,
    CW_KIND_PADDING,
    CW_KIND_BIT_ORDER,
    CW_KIND_SIGNEDNESS,
    CW_KIND_FLOAT_FORMAT,
    CW_KIND_RANGE,
    CW_KIND_UNINITIALISED,
    CW_KIND_DROPPED,
    CW_KIND_VALUE,
    CW_KIND_REJECTED,
    CW_KIND_CRASH,
    CW_KIND_HANG,
    CW_KIND_CORRUPT,
} CwKind;

enum { CW_KIND_COUNT = CW_KIND_CORRUPT + 1 };

typedef enum { CW_SEVERITY_WARNING, CW_SEVERITY_ERROR } CwSeverity;

typedef enum {
    CW_SIDE_ENCODE = 1,
    CW_SIDE_DECODE = 2,
    CW_SIDE_BOTH = CW_SIDE_ENCODE | CW_SIDE_DECODE,
} CwSide;

/* A field's bytes on the wire. */
typedef struct {
    char *field;
    gsize offset, size;
} CwSpan;

/* Targets that do the same with a finding's example. */
typedef struct {
    GStrv targets;        /* empty when `label` stands in for them */
    char *label;          /* what is no target, such as "vector"; or NULL */
    gboolean located;     /* whether `offset` and `size` are known */
    gsize offset, size;   /* the field's bytes on the wire */
    GBytes *excerpt;      /* the field and a few bytes around it, never a whole capture; or NULL */
    gsize excerpt_offset; /* where the excerpt starts on the wire */
    gsize wire_length;    /* of the whole message */
    char *outcome;        /* "reads 0x0201", "refuses it", "SIGBUS in get_u64"; or NULL */
    GPtrArray *spans;     /* of CwSpan: the fields within the excerpt, where they are known */
} CwGroup;

typedef struct {
    CwKind kind;
    CwSeverity severity;
    CwSide side;
    char *message;
    char *field;   /* a member path without indexes; "" where none can be blamed */
    GStrv targets; /* those that differ from the vector or the reference */
    char *cause;   /* eight hex digits, shared by findings with one root */
    char *file;    /* of the field's declaration, or the message's; or NULL */
    guint line;
    char *summary; /* follows "message.field ": "is 8 bytes on x86_64 but 4 bytes on armhf" */
    char *example; /* "uptime = 0x01020304"; or NULL */
    char *origin;  /* of the example: "vector 'typical'", "a.pcap, frame 12"; NULL if generated */
    GPtrArray *groups; /* of CwGroup */
    char *effect;      /* these three may be NULL */
    char *hint;
    char *rerun;
    guint64 count;  /* cases that showed it */
    gboolean brief; /* one line says it all, as for a plain change of value between captures */
    char *source;   /* the text at `file` and `line`; cw_result_finish() reads it */
    char *accepted; /* the reason why it does not fail; or NULL */
} CwFinding;

/* A finding of severity error with no targets and no groups. */
CwFinding *cw_finding_new(CwKind kind, const char *message, const char *field);
void cw_finding_free(CwFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwFinding, cw_finding_free)

/* Appends a group with no targets, which the finding owns. */
CwGroup *cw_finding_add_group(CwFinding *finding);

gboolean cw_targets_have(GStrv targets, const char *name);

/* Appends a copy of `name` to a finding's or a group's targets, unless it is there. */
void cw_targets_add(GStrv *targets, const char *name);

/*
 * Copies the located field and up to `context` bytes on each side of it from `wire`, or the first
 * bytes if the group is not located. A long field is cut. Keep `context` small for captures.
 */
void cw_group_set_excerpt(CwGroup *group, const guint8 *wire, gsize length, gsize context);

void cw_group_add_span(CwGroup *group, const char *field, gsize offset, gsize size);

/*
 * Sets `cause` from the kind and `root`, a text that is the same wherever the fault shows and
 * from run to run, such as "struct status.uptime".
 */
void cw_finding_set_cause(CwFinding *finding, const char *root);

/* "status.uptime", or "status" where no field is blamed. */
char *cw_finding_subject(const CwFinding *finding);

/* The names that reports use, by value. Each list ends with NULL. */
extern const char *const cw_kind_names[];
extern const char *const cw_severity_names[];
extern const char *const cw_side_names[];

const char *cw_kind_name(CwKind kind);

/* One sentence that defines the kind. */
const char *cw_kind_meaning(CwKind kind);
