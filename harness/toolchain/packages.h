/* Debian packages, unpacked in the cache. */
#pragma once

#include <glib.h>

/*
 * The folder that holds the files of `packages` and their dependencies, as
 * built for the Debian architecture `arch`. If that is NULL they are source
 * packages, each in a folder of its name. The network is used the first time,
 * and again after the machine's own package lists have changed.
 */
char *cw_packages_unpack(const GPtrArray *packages, const char *arch, GError **error);
