/* A target: one Meson cross file, bundled or the user's. */
#pragma once

#include "toolchain/machine.h"

typedef struct {
    char *name; /* the file's name without its ending */
    char *path; /* absolute */
    gboolean bundled;

    /* [binaries]; each is an empty list where the file has none. */
    GStrv c;
    GStrv cpp;
    GStrv ar;
    GStrv pkg_config;
    GStrv exe_wrapper;

    /* [built-in options] */
    GStrv c_args;
    GStrv c_link_args;
    GStrv cpp_args;
    GStrv cpp_link_args;

    /* [host_machine] */
    const CwMachine *machine; /* NULL for one that crosswire does not know */

    /* [properties]; each may be NULL. */
    char *description;
    char *sys_root;
    char *pkg_config_libdir;
    char *triplet;       /* as configure's --host and clang's --target take it */
    char *multiarch;     /* Debian's library folder */
    char *libc_package;  /* the Debian package with the C library for cross builds */
    char *clang;         /* "false" where clang does not follow the platform's ABI */
    char *packages_arch; /* the Debian architecture whose packages have this ABI */
} CwTarget;

/* The names of the bundled targets in their usual order, NULL-terminated. */
const char *const *cw_target_bundled_names(void);

/* Loads a bundled target by its name, or a cross file by its path. */
CwTarget *cw_target_load(const char *name, GError **error);
void cw_target_free(CwTarget *target);

/* Whether the target has this machine's own architecture, and so uses its C library. */
gboolean cw_target_is_host(const CwTarget *target);

/* Whether its programs run on this machine with no exe_wrapper. */
gboolean cw_target_is_native(const CwTarget *target);

/* The machine that its exe_wrapper emulates, or NULL if that is not qemu-user. */
const CwMachine *cw_target_emulated_machine(const CwTarget *target);

/* Whether it is native or emulated. Any other exe_wrapper may lead to another machine. */
gboolean cw_target_runs_here(const CwTarget *target);

/* The folder that holds the target's lib/ on this machine, as qemu's -L or sys_root, or NULL. */
const char *cw_target_libc_root(const CwTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTarget, cw_target_free)
