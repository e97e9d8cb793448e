/* Stands in for libFuzzer in the normal tests: gives a target each file of a folder, whole and cut.
 */
#include "fuzz/fuzz.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    guint count = 0;

    for (const char *name; folder && (name = g_dir_read_name(folder)); count++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *bytes = NULL;
        gsize length = 0;

        if (!g_file_get_contents(path, &bytes, &length, NULL))
            return EXIT_FAILURE;
        LLVMFuzzerTestOneInput((const guint8 *)bytes, length);
        LLVMFuzzerTestOneInput((const guint8 *)bytes, length / 2);
    }
    return count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
