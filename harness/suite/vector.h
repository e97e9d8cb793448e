/* Canonical vectors, as read from their files. */
#pragma once

#include "suite/node.h"

typedef struct {
    char *name;
    char *message;
    CwNode *fields;  /* or NULL; cw_fields_read() of suite/fields.h makes a value of it */
    GBytes *wire;    /* or NULL */
    gboolean reject; /* every decoder must refuse `wire` */
    CwNode *node;    /* the vector's mapping, with its `file` and `line`, for cw_node_fail() */
} CwVector;

/* Reads the files at `paths`, in order. Returns an array that owns each CwVector. */
GPtrArray *cw_vectors_load(const GPtrArray *paths, GError **error);

/* Appends the vectors of one file's document to `vectors`. */
gboolean cw_vectors_read(CwNode *document, GPtrArray *vectors, GError **error);

void cw_vector_free(CwVector *vector);
