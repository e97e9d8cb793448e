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

typedef enum { CW_SEVERITY_WARNING, CW_SEVERITY_ERROR } CwSeverity;

typedef enum {
    CW_SIDE_ENCODE = 1,
    CW_SIDE_DECODE = 2,
    CW_SIDE_BOTH = CW_SIDE_ENCODE | CW_SIDE_DECODE,
} CwSide;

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
    guint64 count; /* cases that showed it */
} CwFinding;

/* A finding of severity error with no targets and no groups. */
CwFinding *cw_finding_new(CwKind kind, const char *message, const char *field);
void cw_finding_free(CwFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwFinding, cw_finding_free)

/* Appends a zeroed group, which the finding owns. */
CwGroup *cw_finding_add_group(CwFinding *finding);

/*
 * Sets `cause` from the kind and `root`, a text that is the same wherever the fault shows and
 * from run to run, such as "struct status.uptime".
 */
void cw_finding_set_cause(CwFinding *finding, const char *root);

const char *cw_kind_name(CwKind kind);
