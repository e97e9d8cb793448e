/* Crosswire's folder in the user's cache, which several runs may share. */
#pragma once

#include <glib.h>

/* A descriptor that holds a lock, or -1. */
typedef int CwLock;

/* Makes the folder `area`/`name` if needed, and returns its absolute path. */
char *cw_cache_folder(const char *area, const char *name, GError **error);

/* Waits until no other run or thread has locked this file or folder. Returns -1 on failure. */
CwLock cw_cache_lock(const char *path, GError **error);

/* Marks a file as in use; any number of runs can do so at once. */
CwLock cw_cache_hold(const char *path, GError **error);
void cw_cache_unlock(CwLock lock);

/* Removes a file or a folder with all that it holds, unless a run has locked it. */
void cw_cache_remove(const char *path);

/* Marks `folder` as used now, and removes those beside it that have long not been. */
void cw_cache_prune_beside(const char *folder);

/* Each adds to a cache key: a text, a list of them, or the identity and times of a file. */
void cw_cache_key_add(GChecksum *key, const char *text);
void cw_cache_key_add_all(GChecksum *key, const GPtrArray *texts);

/* Returns when the file last changed in any way, in microseconds, or 0 if it is missing. */
gint64 cw_cache_key_add_file(GChecksum *key, const char *path);

GChecksum *cw_cache_key_new(void);

/* A short name for the key, which takes no more input afterwards. */
char *cw_cache_key_name(GChecksum *key);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(CwLock, cw_cache_unlock, -1)
