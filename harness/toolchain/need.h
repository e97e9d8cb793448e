/* What a target needs on this machine, and which Debian package brings it. */
#pragma once

#include "base/codec.h"
#include "toolchain/target.h"

typedef struct {
    char *name;    /* a program, or a phrase such as "the C library for armhf" */
    char *package; /* NULL if it is not known */
    gboolean present;
} CwNeed;

/* An array that owns a CwNeed for all that building `codec` takes, and running it if `to_run`. */
GPtrArray *cw_need_list(const CwTarget *target, const CwCodec *codec, gboolean to_run);

/* Removes those that are present. */
void cw_need_keep_missing(GPtrArray *needs);

/* The distinct names, and the distinct known packages, of some needs. */
GPtrArray *cw_need_names(const GPtrArray *needs);
GPtrArray *cw_need_packages(const GPtrArray *needs);

/* The command that installs them, or NULL if no package is known. */
char *cw_need_install_command(const GPtrArray *needs);

/* An error that names these missing needs and the cure. */
GError *cw_need_error(const GPtrArray *needs);
