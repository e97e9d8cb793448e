/* The bytes of a capture file or of standard input, with gzip undone. */
#pragma once

#include <glib.h>
#include <stdio.h>

enum { CW_INPUT_MAGIC_SIZE = 4 };

typedef struct CwInput CwInput;

/* "-" is standard input. On a pipe, `idle` is called before a long wait, and each second. */
CwInput *cw_input_open(const char *path, void (*idle)(gpointer data), gpointer data,
                       GError **error);
void cw_input_free(CwInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwInput, cw_input_free)

/* Copies the first bytes without consuming them, and returns how many there are. Call it once. */
gsize cw_input_peek_magic(CwInput *input, guint8 magic[CW_INPUT_MAGIC_SIZE]);

/* A stream over the input, which the caller closes before freeing the input. */
FILE *cw_input_open_stdio(CwInput *input);

/* Why the input ended early; NULL if it has not. */
const char *cw_input_failure(const CwInput *input);

/* How far a regular file has been read, from 0 to 1; negative for a pipe. */
double cw_input_progress(const CwInput *input);
