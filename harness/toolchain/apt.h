/* The machine's apt sources, read for any architecture and without root. */
#pragma once

#include <glib.h>

typedef struct CwApt CwApt;

/*
 * Sets up private package lists in the cache, and keeps other runs out of them
 * until it is freed. `arch` is a Debian architecture, or NULL for source packages.
 */
CwApt *cw_apt_open(const char *arch, GError **error);
void cw_apt_free(CwApt *apt);

/* A name that changes when the machine's own sources or package lists do. */
char *cw_apt_machine_state(void);

/*
 * NAME=VERSION for each of `packages` and all that they depend on, less what a
 * cross toolchain has anyway. Fetches the lists first.
 */
GPtrArray *cw_apt_resolve(CwApt *apt, const GPtrArray *packages, GError **error);

/* Downloads resolved packages into `folder`: a .deb each, or the files of a source package. */
gboolean cw_apt_download(CwApt *apt, const GPtrArray *versions, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwApt, cw_apt_free)
