#include "toolchain/cache.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_LENGTH = 20, KEPT_SECONDS = 30 * 24 * 60 * 60, OPEN_FOLDERS = 16 };

char *cw_cache_folder(const char *area, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "crosswire", area, name, NULL);

    if (g_mkdir_with_parents(path, 0700) != 0 || access(path, W_OK) != 0) {
        cw_fail(error, CW_ERROR_MACHINE,
                "cannot write to the cache folder %s: %s\n"
                "hint: set XDG_CACHE_HOME to a folder that you can write to",
                path, g_strerror(errno));
        return NULL;
    }
    return g_canonicalize_filename(path, NULL);
}

static CwLock take_lock(const char *path, int operation, GError **error)
{
    g_auto(CwLock) lock = open(path, O_RDONLY | O_CLOEXEC);

    if (lock >= 0 && TEMP_FAILURE_RETRY(flock(lock, operation)) == 0)
        return g_steal_fd(&lock);
    cw_fail(error, CW_ERROR_MACHINE, "cannot lock %s: %s", path, g_strerror(errno));
    return -1;
}

CwLock cw_cache_lock(const char *path, GError **error)
{
    return take_lock(path, LOCK_EX, error);
}

CwLock cw_cache_hold(const char *path, GError **error)
{
    return take_lock(path, LOCK_SH, error);
}

void cw_cache_unlock(CwLock lock)
{
    close(lock);
}

static int remove_entry(const char *path, const struct stat *about G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

void cw_cache_remove(const char *path)
{
    g_auto(CwLock) lock = take_lock(path, LOCK_EX | LOCK_NB, NULL);

    if (lock >= 0)
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void cw_cache_prune_beside(const char *folder)
{
    g_autofree char *area = g_path_get_dirname(folder);
    g_autoptr(GDir) entries = g_dir_open(area, 0, NULL);
    gint64 oldest = g_get_real_time() / G_USEC_PER_SEC - KEPT_SECONDS;
    const char *name = NULL;

    utimensat(AT_FDCWD, folder, NULL, 0);
    while (entries != NULL && (name = g_dir_read_name(entries)) != NULL) {
        g_autofree char *path = g_build_filename(area, name, NULL);
        struct stat about;

        if (lstat(path, &about) == 0 && about.st_mtime < oldest)
            cw_cache_remove(path);
    }
}

GChecksum *cw_cache_key_new(void)
{
    return g_checksum_new(G_CHECKSUM_SHA1);
}

void cw_cache_key_add(GChecksum *key, const char *text)
{
    if (text == NULL)
        text = "";
    g_checksum_update(key, (const guchar *)text, (gssize)strlen(text) + 1);
}

void cw_cache_key_add_all(GChecksum *key, const GPtrArray *texts)
{
    for (guint i = 0; i < texts->len; i++)
        cw_cache_key_add(key, texts->pdata[i]);
    cw_cache_key_add(key, "\n");
}

gint64 cw_cache_key_add_file(GChecksum *key, const char *path)
{
    struct stat about;

    if (stat(path, &about) != 0)
        return 0;

    const gint64 facts[] = { (gint64)about.st_ino, about.st_size, about.st_ctim.tv_sec,
                             about.st_ctim.tv_nsec };
    g_checksum_update(key, (const guchar *)facts, sizeof facts);
    return (gint64)about.st_ctim.tv_sec * G_USEC_PER_SEC + about.st_ctim.tv_nsec / 1000;
}

char *cw_cache_key_name(GChecksum *key)
{
    return g_strndup(g_checksum_get_string(key), NAME_LENGTH);
}
