/* Canonical vectors. */
#pragma once

#include "suite/yaml.h"
#include "type/message.h"

typedef struct {
    char *name;
    const char *file; /* interned, and ready to show */
    guint line;
    CwMessage *message; /* borrowed */
    CwValue *value;     /* or NULL. Fields left out are ABSENT; counts and tags are settled */
    GBytes *wire;       /* or NULL */
    gboolean reject;    /* every decoder must refuse `wire` */
} CwVector;

/*
 * Reads the files at `paths` against `messages` (of CwMessage), whose constants are taken from
 * peer `reference`. Returns an array that owns each sound CwVector, and adds to `problems` the text
 * of each file's first mistake.
 */
GPtrArray *cw_vectors_load(const GPtrArray *paths, const GPtrArray *messages, guint reference,
                           GPtrArray *problems);

/* Appends the sound vectors of one file's document, and reports its first mistake. */
gboolean cw_vectors_read(const CwYaml *document, const GPtrArray *messages, guint reference,
                         GPtrArray *vectors, GError **error);

void cw_vector_free(CwVector *vector);
