/* Building a codec for several targets at once, in the user's cache. */
#pragma once

#include "base/codec.h"
#include "toolchain/target.h"

typedef struct {
    const CwTarget *target; /* borrowed */
    GError *error;          /* why there is no build; the members below are then NULL */
    char *path;             /* the ELF file, with DWARF; it stays as it is until this is freed */
    GStrv argv;             /* starts it, with the exe_wrapper; search PATH for argv[0] */
    GStrv envp;             /* the whole environment to start it in */

    /* Private. */
    int hold;           /* keeps other runs from removing `path` */
    GPtrArray *missing; /* CwNeed */
} CwBuild;

/*
 * Links the codec with the runner for each of `targets` (CwTarget), with up to
 * `jobs` commands at a time, or one for each processor if that is 0. Returns an
 * array that owns one CwBuild for each target, in the same order. One target's
 * failure does not stop the others; NULL means that none could be tried.
 *
 * The codec runs with CROSSWIRE_TARGET, CROSSWIRE_SUITE (its folder) and, if it
 * has packages, CROSSWIRE_ROOT in its environment.
 */
GPtrArray *cw_build_runners(const CwCodec *codec, const GPtrArray *targets, guint jobs,
                            GError **error);

/*
 * The same, but the result has nothing to start: `path` describes every type
 * that the sources declare, used or not. Sources may be headers, which are read
 * in order as one unit. Needs no emulator and no libraries.
 */
GPtrArray *cw_build_types(const CwCodec *codec, const GPtrArray *targets, guint jobs,
                          GError **error);

/*
 * The failures among `builds` as an array that owns GErrors, ready to show: one
 * for each cause, naming its targets. Empty if all were built.
 */
GPtrArray *cw_build_errors(const GPtrArray *builds);
