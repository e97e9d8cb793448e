/* A suite: crosswire.yaml, checked and with its globs expanded. */
#pragma once

#include "base/codec.h"
#include "base/traffic.h"
#include "suite/yaml.h"

#define CW_SUITE_FILE "crosswire.yaml"

/* Every list owns its items and is never NULL. Paths are absolute. */
typedef struct {
    char *path; /* of the suite file; NULL for a suite of bare sources */
    char *home; /* where crosswire writes for it: its folder, or ours for bundled or bare sources */
    CwCodec *codec;
    GPtrArray *targets;   /* names and cross files; empty for the default */
    GPtrArray *listed;    /* the targets as the file has them, whatever the command line says */
    char *reference;      /* or NULL for the default */
    GPtrArray *traffic;   /* of CwTraffic */
    gboolean native_wire; /* bytes may differ between targets, decoded values may not */
    GPtrArray *vectors;   /* files, for cw_vectors_load() */
    GPtrArray *captures;  /* files */
    GPtrArray *unmatched; /* of GError: entries of `vectors` or `captures` that name no file */
    char *recorded;       /* the file that `record` adds to, which need not exist */
    char *accepted;       /* the file of accepted findings, which need not exist */
    double timeout;       /* seconds; 0 for the default */
} CwSuite;

/* A suite with nothing in it, whose paths start at `directory`. */
CwSuite *cw_suite_new(const char *directory);
void cw_suite_free(CwSuite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSuite, cw_suite_free)

/* `name` is a file, a folder with crosswire.yaml, a bundled suite, or NULL for ./crosswire.yaml. */
CwSuite *cw_suite_load(const char *name, GError **error);

/* Fills a new suite from its file's document. */
gboolean cw_suite_read(CwSuite *suite, const CwYaml *document, GError **error);

/* A suite of these C or C++ files alone. */
CwSuite *cw_suite_from_sources(const char *const *sources, GError **error);

/* Puts these files, named from the working directory, in place of the suite's codec. */
gboolean cw_suite_set_sources(CwSuite *suite, const char *const *sources, GError **error);

/* Whether the name ends as a C or C++ source file's does. */
gboolean cw_suite_is_source(const char *name);

/* Whether there are sources to build or runners to start. */
gboolean cw_suite_has_codec(const CwSuite *suite);
