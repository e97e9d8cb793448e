#include "toolchain/packages.h"

#include "base/error.h"
#include "base/path.h"
#include "base/words.h"
#include "toolchain/apt.h"
#include "toolchain/cache.h"
#include "toolchain/tool.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* An absolute link would lead out of the unpacked tree, to the host's own file. */
static gboolean confine_links(const char *root, const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;

    while (entries != NULL && (name = g_dir_read_name(entries)) != NULL) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *link = g_file_read_link(path, NULL);

        if (link == NULL && !confine_links(root, path, error))
            return FALSE;
        if (link == NULL || !g_path_is_absolute(link))
            continue;

        g_autofree char *inside = g_build_filename(root, link, NULL);
        g_autofree char *relative = cw_path_relative(inside, folder);
        if (unlink(path) != 0 || symlink(relative, path) != 0)
            return cw_fail(error, CW_ERROR_MACHINE, "cannot write %s: %s", path, g_strerror(errno));
    }
    return TRUE;
}

static gboolean extract(const char *downloads, const char *name, const char *root, GError **error)
{
    g_autoptr(GPtrArray) command = cw_words_new();

    if (g_str_has_suffix(name, ".deb")) {
        cw_words_add(command, "dpkg-deb", "--extract", name, root, NULL);
    } else if (g_str_has_suffix(name, ".dsc")) {
        /* apt has checked the files against the archive's signature. */
        cw_words_add(command, "dpkg-source", "--no-check", "--no-copy", "--extract", name, NULL);
        cw_words_add_printf(command, "%s/%.*s", root, (int)strcspn(name, "_"), name);
    } else {
        return TRUE;
    }

    g_autofree char *output = cw_tool_run(command, downloads, NULL, error);
    return output != NULL;
}

static gboolean extract_all(const char *downloads, const char *root, GError **error)
{
    g_autoptr(GDir) files = g_dir_open(downloads, 0, error);
    const char *name = NULL;

    if (files == NULL)
        return FALSE;
    while ((name = g_dir_read_name(files)) != NULL) {
        if (!extract(downloads, name, root, error))
            return FALSE;
    }
    return confine_links(root, root, error);
}

/* `root` appears only when it is whole. */
static gboolean install(CwApt *apt, const GPtrArray *versions, const char *root, GError **error)
{
    g_autofree char *downloads = g_strconcat(root, ".partial", NULL);
    g_autofree char *tree = g_build_filename(downloads, "tree", NULL);

    cw_cache_remove(downloads);
    g_mkdir_with_parents(tree, 0700);

    gboolean done = (versions->len == 0 || cw_apt_download(apt, versions, downloads, error)) &&
                    extract_all(downloads, tree, error);
    if (done && rename(tree, root) != 0)
        done = cw_fail(error, CW_ERROR_MACHINE, "cannot write %s: %s", root, g_strerror(errno));
    cw_cache_remove(downloads);
    return done;
}

static char *name_for(const GPtrArray *packages, const char *detail)
{
    g_autoptr(GChecksum) key = cw_cache_key_new();

    cw_cache_key_add_all(key, packages);
    cw_cache_key_add(key, detail);
    return cw_cache_key_name(key);
}

/* The folder that an earlier run noted in the file `note`, if it is still there. */
static char *recall(const char *note, const char *area)
{
    g_autofree char *name = NULL;

    if (!g_file_get_contents(note, &name, NULL, NULL))
        return NULL;

    g_autofree char *root = g_build_filename(area, name, NULL);
    if (!g_file_test(root, G_FILE_TEST_IS_DIR))
        return NULL;
    cw_cache_prune_beside(note);
    return g_steal_pointer(&root);
}

static char *fetch(const GPtrArray *packages, const char *arch, const char *area, const char *note,
                   GError **error)
{
    g_autoptr(CwApt) apt = cw_apt_open(arch, error);

    if (apt == NULL)
        return NULL;

    char *fetched_meanwhile = recall(note, area);
    if (fetched_meanwhile != NULL)
        return fetched_meanwhile;

    g_autoptr(GPtrArray) versions = cw_apt_resolve(apt, packages, error);
    if (versions == NULL)
        return NULL;

    g_autofree char *name = name_for(versions, NULL);
    g_autofree char *root = g_build_filename(area, name, NULL);
    if (!g_file_test(root, G_FILE_TEST_IS_DIR) && !install(apt, versions, root, error))
        return NULL;
    return g_file_set_contents(note, name, -1, error) ? g_steal_pointer(&root) : NULL;
}

char *cw_packages_unpack(const GPtrArray *packages, const char *arch, GError **error)
{
    g_autofree char *area = cw_cache_folder("packages", arch != NULL ? arch : "source", error);

    if (area == NULL)
        return NULL;

    g_autofree char *state = cw_apt_machine_state();
    g_autofree char *request = name_for(packages, state);
    g_autofree char *note = g_strdup_printf("%s/%s.note", area, request);
    g_autoptr(GError) failure = NULL;
    char *root = recall(note, area);

    if (root == NULL)
        root = fetch(packages, arch, area, note, &failure);
    if (root == NULL) {
        g_autofree char *names = cw_words_join(packages, ", ");

        cw_fail(error, CW_ERROR_MACHINE,
                "cannot get %s from this machine's apt sources\n%s\n"
                "hint: check the names and the network; the sources must carry each target's "
                "architecture",
                names, failure->message);
        return NULL;
    }

    /* The folder's time only tells pruning that it is in use. */
    cw_cache_prune_beside(root);
    return root;
}
