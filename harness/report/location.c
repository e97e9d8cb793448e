#include "report/location.h"

#include "base/path.h"

char *cw_location_root(void)
{
    char *folder = g_get_current_dir();

    while (!g_str_equal(folder, "/")) {
        g_autofree char *marker = g_build_filename(folder, ".git", NULL);

        if (g_file_test(marker, G_FILE_TEST_EXISTS))
            return folder;

        g_autofree char *child = folder;

        folder = g_path_get_dirname(child);
    }
    g_free(folder);
    return g_get_current_dir();
}

CwLocation cw_location_of(const CwResult *result, const CwFinding *finding, const char *root)
{
    g_autofree char *suite = cw_path_relative(result->suite ? result->suite : ".", root);

    if (!finding || !finding->file)
        return (CwLocation){ g_steal_pointer(&suite), 1 };

    g_autofree char *file = cw_path_relative(finding->file, root);

    if (result->suite && g_str_has_prefix(file, "../") && !g_str_has_prefix(suite, "../"))
        return (CwLocation){ g_steal_pointer(&suite), 1 };
    return (CwLocation){ g_steal_pointer(&file), MAX(finding->line, 1) };
}

void cw_location_clear(CwLocation *location)
{
    g_free(location->path);
}
