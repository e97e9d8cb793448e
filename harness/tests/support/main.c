#include "support/test.h"

#include <stdlib.h>

enum { TIMEOUT_SECONDS = 240 };

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autofree char *name = g_path_get_basename(argv[0]);
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);

    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    cw_test_register(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
