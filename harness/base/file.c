#include "base/file.h"

#include "base/error.h"
#include "base/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_MIB = 256 };

static gboolean fail(GError **error, CwErrorCode code, const char *verb, const char *path,
                     const char *reason)
{
    g_autofree char *name = cw_path_for_display(path);

    return cw_fail(error, code, "cannot %s %s: %s", verb, name, reason);
}

GString *cw_file_read(const char *path, GError **error)
{
    FILE *file = fopen(path, "rbe");

    if (!file) {
        fail(error, CW_ERROR_INPUT, "read", path, g_strerror(errno));
        return NULL;
    }

    g_autoptr(GString) text = g_string_new(NULL);
    const char *reason = NULL;
    char block[1 << 16];

    while (!reason && !feof(file)) {
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));
        if (ferror(file))
            reason = g_strerror(errno);
        else if (text->len > (gsize)LARGEST_MIB << 20)
            reason = "it is larger than the limit of 256 MiB";
    }
    (void)fclose(file);
    if (!reason)
        return g_steal_pointer(&text);
    fail(error, CW_ERROR_INPUT, "read", path, reason);
    return NULL;
}

gboolean cw_file_replace(const char *path, const GString *contents, GError **error)
{
    g_autofree char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    g_autofree char *folder = g_path_get_dirname(target);
    g_autoptr(GError) failure = NULL;
    struct stat old = { .st_mode = S_IFREG | 0666 };

    if (resolved && (stat(resolved, &old) != 0 || !S_ISREG(old.st_mode)))
        return fail(error, CW_ERROR_MACHINE, "write", path, "it is not a regular file");
    if (access(folder, W_OK) != 0)
        return fail(error, CW_ERROR_MACHINE, "write", path, g_strerror(errno));
    return g_file_set_contents_full(target, contents->str, (gssize)contents->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT, (int)(old.st_mode & 0777),
                                    &failure) ||
           fail(error, CW_ERROR_MACHINE, "write", path, failure->message);
}

gboolean cw_file_create(const char *path, const GString *contents, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);

    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, CW_ERROR_MACHINE, "write", path, g_strerror(errno));
    return cw_file_replace(path, contents, error);
}
