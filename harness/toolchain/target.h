/* A target: one Meson cross file, bundled or the user's. */
#pragma once

#include <glib.h>

typedef struct {
    char *name; /* the file's name without its ending */
    char *path; /* absolute */
    gboolean bundled;

    /* [binaries]; each is an empty list where the file has none. */
    GStrv c;
    GStrv cpp;
    GStrv ar;
    GStrv exe_wrapper;

    /* [built-in options] */
    GStrv c_args;
    GStrv c_link_args;
    GStrv cpp_args;
    GStrv cpp_link_args;

    /* [host_machine] */
    char *cpu_family;
    gboolean big_endian;

    /* [properties]; each may be NULL. */
    char *description;
    char *triplet;       /* as configure's --host and clang's --target take it */
    char *multiarch;     /* Debian's library folder */
    char *libc_package;  /* the Debian package with the C library for cross builds */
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

/* Whether its exe_wrapper is qemu-user. */
gboolean cw_target_has_emulator(const CwTarget *target);

/* The folder that holds the target's lib/ on this machine, as given to qemu, or NULL. */
const char *cw_target_libc_root(const CwTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTarget, cw_target_free)
