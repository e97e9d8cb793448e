#include "support/test.h"
#include "toolchain/crossfile.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static CwCrossFile *read_text(const char *text, GError **error)
{
    g_autofree char *path = NULL;

    close(g_file_open_tmp(NULL, &path, NULL));
    ck_assert(g_file_set_contents(path, text, -1, NULL));

    CwCrossFile *file = cw_cross_file_read(path, error);
    g_unlink(path);
    return file;
}

static const char *const values[][2] = {
    { "[s]\nkey = 'a b'", "a b" },
    { "[s]\nother = 'a'", "" },
    { "[s]\nkey = ['a', 'b',]", "a|b" },
    { "[s]\nkey = [\n  'a', # why\n  'b#c']\n", "a|b#c" },
    { "\xef\xbb\xbf; a note\r\n[s]\r\nkey='a'\r\nflag = true\r\n", "a" },
    { "[constants]\nroot = '/opt'\n[s]\nkey = root / 'bin' / 'cc' + '-12'", "/opt/bin/cc-12" },
    { "[s]\ncommon = ['-a']\nkey = common + ['-I' + '/x' / 'y']", "-a|-I/x/y" },
    { "[s]\nkey = 'a' / '/b'", "/b" },
};

START_TEST(evaluates_as_meson_does)
{
    g_autoptr(CwCrossFile) file = read_text(values[_i][0], NULL);

    ck_assert_ptr_nonnull(file);

    g_auto(GStrv) list = cw_cross_file_list(file, "s", "key");
    g_autofree char *joined = g_strjoinv("|", list);
    ck_assert_str_eq(joined, values[_i][1]);
}
END_TEST

static const char *const mistakes[][2] = {
    { "key = 'a'", ":1: expected [section]" },
    { "[s]\n\nkey = 'a\n", ":3: a string lacks" },
    { "[s]\nkey = gcc", ":2: expected a string in single quotes" },
    { "[s]\nkey = ['a' 'b']", ":2: expected , or ]" },
    { "[s]\nkey = ['a'] / 'b'", ":2: / joins strings" },
    { "[s]\nkey = [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", ":2: lists are nested too deeply" },
};

START_TEST(names_the_line_of_a_mistake)
{
    g_autoptr(GError) error = NULL;

    ck_assert_ptr_null(read_text(mistakes[_i][0], &error));
    ck_assert_msg(strstr(error->message, mistakes[_i][1]) != NULL, "%s", error->message);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, evaluates_as_meson_does, 0, G_N_ELEMENTS(values));
    tcase_add_loop_test(tests, names_the_line_of_a_mistake, 0, G_N_ELEMENTS(mistakes));
}
