/*
 * A file of vectors that `record` edits as text, so that all else in it stays as it is. A recorded
 * vector's name ends in a digest of its text: one that has been edited is the user's.
 */
#pragma once

#include <glib.h>

#define CW_GENERATED "generated"
#define CW_CAPTURED "captured"

typedef struct {
    char *name;
    char *message;
    GBytes *wire; /* or NULL */
    char *body;   /* its keys after the name, as lines that are not indented */
} CwRecorded;

/* `origin` is CW_GENERATED or CW_CAPTURED. Copies its arguments. */
CwRecorded *cw_recorded_new(const char *origin, const char *message, GBytes *wire,
                            const char *body);
void cw_recorded_free(CwRecorded *recorded);

typedef struct {
    GString *text;    /* the whole file as it would be */
    GString *changes; /* the lines that go and come, marked with - and + */
    guint added, removed, kept;
} CwRecording;

/*
 * Plans how to bring `vectors` (of CwRecorded) into the file at `path`, which need not exist.
 * Vectors that it has are left alone. Those recorded earlier are removed if they are superseded:
 * a generated one of a message that has new generated vectors, or a captured one whose bytes are
 * now read otherwise.
 */
CwRecording *cw_recording_plan(const char *path, const GPtrArray *vectors, GError **error);
void cw_recording_free(CwRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRecording, cw_recording_free)
