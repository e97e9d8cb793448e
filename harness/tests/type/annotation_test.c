#include "support/test.h"
#include "type/annotation.h"

START_TEST(a_path_is_split_at_dots_arrows_and_indexes)
{
    const char *path = "rows [ i[0] ] -> cell.st_mtim . tv_sec[0]";
    g_autoptr(GString) names = g_string_new(NULL);

    for (char *name = NULL; (name = cw_annotation_next_name(&path)); g_free(name))
        g_string_append_printf(names, "%s/", name);
    ck_assert_str_eq(names->str, "rows/cell/st_mtim/tv_sec/");
    ck_assert_str_eq(path, "[0]");
}
END_TEST

START_TEST(constants_are_split_at_outer_commas_only)
{
    g_auto(GStrv) parts = cw_declaration_split("0, MAX(1, 2), \"a,\\\"b\", ',',");
    g_autofree char *joined = g_strjoinv("|", parts);

    ck_assert_str_eq(joined, "0|MAX(1, 2)|\"a,\\\"b\"|','");
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_test(tests, a_path_is_split_at_dots_arrows_and_indexes);
    tcase_add_test(tests, constants_are_split_at_outer_commas_only);
}
