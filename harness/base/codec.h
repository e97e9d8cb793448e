/* How to build and start a codec: the `codec:` mapping of a suite, as plain data. */
#pragma once

#include <glib.h>

typedef enum { CW_COMPILER_GCC, CW_COMPILER_CLANG } CwCompiler;

/*
 * Every list holds owned strings and is never NULL. Relative paths, also those
 * inside flags, start at `directory`. These are replaced for each target in
 * sources, include, cflags, libs, runners and environment:
 *
 *   ${target}     the target's name
 *   ${multiarch}  its Debian library folder, such as i386-linux-gnu
 *   ${suite}      `directory`
 *   ${root}       where its `packages` are unpacked
 *   ${source}     where `source_packages` are unpacked, one folder for each
 *   ${build}      its own folder in the cache, where the `build` command runs
 */
typedef struct {
    char *directory;            /* absolute */
    GPtrArray *sources;         /* globs already expanded; C++ is known by its ending */
    GPtrArray *include;         /* folders */
    GPtrArray *cflags;          /* one argument each; later ones win */
    GPtrArray *libs;            /* linker arguments */
    GPtrArray *pkg_config;      /* modules */
    GPtrArray *packages;        /* Debian binary packages */
    GPtrArray *source_packages; /* Debian source packages, for their internal headers */
    GPtrArray *environment;     /* NAME=VALUE, for the running codec */
    CwCompiler compiler;
    char *build;      /* a shell command that runs for each target before compiling, or NULL */
    char *runners;    /* the path of programs built by the user, in place of sources, or NULL */
    gboolean isolate; /* run the codec in a network namespace of its own */
} CwCodec;

/* An empty description whose paths start at `directory`, which may itself be relative. */
CwCodec *cw_codec_new(const char *directory);
void cw_codec_free(CwCodec *codec);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCodec, cw_codec_free)
