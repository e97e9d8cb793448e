/* The entries of a file of accepted findings. */
#pragma once

#include "finding/finding.h"
#include "suite/yaml.h"

#define CW_ACCEPTED_KEY "accepted"

typedef struct {
    CwKind kind;
    char *message;
    char *field;
    GStrv targets;
    char *reason;
    const char *file; /* interned */
    guint line;
} CwAccepted;

/* Reads the list under CW_ACCEPTED_KEY, or NULL. Returns an array that owns each CwAccepted. */
GPtrArray *cw_accepted_read(CwYaml *list, GError **error);

/* The same for a whole file. One that does not exist has no entries. */
GPtrArray *cw_accepted_load(const char *path, GError **error);

/* An entry's lines, for cw_list_file_append(). */
char *cw_accepted_text(const CwAccepted *entry);
