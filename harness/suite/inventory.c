#include "suite/inventory.h"

#include "base/words.h"
#include "toolchain/cache.h"

#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    GPtrArray *folders; /* the include path */
    GPtrArray *files;
    GHashTable *seen;
} Inventory;

/* Returns whether there is such a file. */
static gboolean add_file(const Inventory *inventory, const char *name, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FALSE;
    if (!g_hash_table_contains(inventory->seen, path)) {
        g_hash_table_add(inventory->seen, path);
        g_ptr_array_add(inventory->files, g_steal_pointer(&path));
    }
    return TRUE;
}

static void add_included(const Inventory *inventory, const GRegex *directive, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = NULL;
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    for (g_regex_match(directive, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        gboolean is_found = add_file(inventory, name, folder);

        for (guint i = 0; !is_found && i < inventory->folders->len; i++)
            is_found = add_file(inventory, name, inventory->folders->pdata[i]);
    }
}

static GPtrArray *include_path(const CwCodec *codec)
{
    GPtrArray *folders = cw_words_new();

    for (guint i = 0; i < codec->include->len; i++)
        g_ptr_array_add(folders,
                        g_canonicalize_filename(codec->include->pdata[i], codec->directory));
    for (guint i = 0; i < codec->cflags->len; i++) {
        const char *flag = codec->cflags->pdata[i];

        if (g_str_has_prefix(flag, "-I"))
            g_ptr_array_add(folders, g_canonicalize_filename(flag + 2, codec->directory));
    }
    return folders;
}

GPtrArray *cw_inventory_files(const CwSuite *suite)
{
    g_autoptr(GRegex) directive = g_regex_new("^[ \\t]*#[ \\t]*include[ \\t]*[<\"]([^>\"\\n]+)",
                                              G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) folders = include_path(suite->codec);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const Inventory inventory = { folders, cw_words_new(), seen };

    if (suite->path)
        add_file(&inventory, suite->path, NULL);
    for (guint i = 0; i < suite->codec->sources->len; i++)
        add_file(&inventory, suite->codec->sources->pdata[i], suite->codec->directory);
    for (guint i = 0; i < inventory.files->len; i++)
        add_included(&inventory, directive, inventory.files->pdata[i]);
    return inventory.files;
}

static void add_contents(GChecksum *key, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = NULL;
        gsize length = 0;

        if (g_file_get_contents(paths->pdata[i], &text, &length, NULL))
            g_checksum_update(key, (const guchar *)text, (gssize)length + 1);
    }
}

char *cw_inventory_fingerprint(const CwSuite *suite)
{
    g_autoptr(GChecksum) key = cw_cache_key_new();
    g_autoptr(GPtrArray) files = cw_inventory_files(suite);

    add_contents(key, files);
    add_contents(key, suite->vectors);
    for (guint i = 0; i < suite->codec->cflags->len; i++)
        if (!g_str_has_prefix(suite->codec->cflags->pdata[i], "-I"))
            cw_cache_key_add(key, suite->codec->cflags->pdata[i]);
    /* A capture can be gigabytes long, so its size stands for it. */
    for (guint i = 0; i < suite->captures->len; i++) {
        struct stat status;
        g_autofree char *size = g_strdup_printf(
            "%jd", (intmax_t)(stat(suite->captures->pdata[i], &status) == 0 ? status.st_size : 0));

        cw_cache_key_add(key, size);
    }
    return cw_cache_key_name(key);
}
