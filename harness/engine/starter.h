/* A first suite and adapter. */
#pragma once

#include "engine/job.h"

/*
 * Writes them into `folder`, for the structs in the job's sources, which are headers; `types`
 * chooses among them, or is NULL. With no sources, the adapter holds a small codec of its own.
 * Writes nothing if one of the files exists. Returns what to tell the user.
 */
GString *cw_starter_write(const CwJob *job, const char *const *types, const char *folder,
                          GError **error);
