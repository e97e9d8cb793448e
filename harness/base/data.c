#include "base/data.h"

#include "base/paths.h"

#include <glib.h>

static char *find_root(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);

    if (program != NULL) {
        g_autofree char *folder = g_path_get_dirname(program);
        g_autofree char *installed = g_canonicalize_filename(CW_DATA_FROM_BINDIR, folder);

        if (g_file_test(installed, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&installed);
    }
    return g_strdup(CW_SOURCE_ROOT);
}

char *cw_data_path(const char *relative)
{
    g_autofree char *root = find_root();

    return g_build_filename(root, relative, NULL);
}
