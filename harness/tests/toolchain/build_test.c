#include "base/words.h"
#include "support/test.h"
#include "toolchain/build.h"
#include "toolchain/cache.h"
#include "toolchain/elffile.h"
#include "toolchain/selection.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Exits with VALUE before the runner starts. */
static const char program[] = "#include <unistd.h>\n#include <dirent.h>\n"
                              "#include <value.h>\n"
                              "__attribute__((constructor)) static void report(void)\n"
                              "{ _exit(VALUE); }\n";

static char *folder;
static CwCodec *codec;

static void write_file(const char *path, const char *text)
{
    ck_assert(g_file_set_contents(path, text, -1, NULL));
}

static void enter_folder(void)
{
    folder = g_dir_make_tmp(NULL, NULL);
    ck_assert_int_eq(chdir(folder), 0);
    g_mkdir("first", 0700);
    g_mkdir("second", 0700);
    write_file("main.c", program);
    write_file("second/value.h", "#define VALUE 1\n");
    codec = cw_codec_new(folder);
    cw_words_add(codec->sources, "main.c", NULL);
    cw_words_add(codec->include, "first", "second", NULL);
}

static void leave_folder(void)
{
    cw_codec_free(codec);
    cw_cache_remove(folder);
    g_free(folder);
}

static GPtrArray *build_for(const CwTarget *target)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new();

    g_ptr_array_add(targets, (gpointer)target);

    GPtrArray *builds = cw_build_runners(codec, targets, 0, NULL);
    const GError *error = ((const CwBuild *)builds->pdata[0])->error;
    ck_assert_msg(error == NULL, "%s", error != NULL ? error->message : "");
    return builds;
}

static void assert_exits(const GPtrArray *builds, int expected)
{
    const CwBuild *build = builds->pdata[0];
    int status = 0;

    ck_assert(g_spawn_sync(NULL, build->argv, build->envp, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                           NULL, &status, NULL));
    ck_assert_int_eq(WEXITSTATUS(status), expected);
}

static void assert_builds(const char *name, int expected)
{
    g_autoptr(CwTarget) target = cw_target_load(name, NULL);
    g_autoptr(GPtrArray) builds = build_for(target);

    assert_exits(builds, expected);
}

START_TEST(builds_nothing_when_nothing_changed)
{
    g_autoptr(CwTarget) target = cw_target_load("x86_64", NULL);
    g_autoptr(GPtrArray) first = build_for(target);
    g_autoptr(GPtrArray) second = build_for(target);

    ck_assert_str_eq(((CwBuild *)first->pdata[0])->path, ((CwBuild *)second->pdata[0])->path);
}
END_TEST

START_TEST(keeps_a_build_that_is_in_use)
{
    g_autoptr(CwTarget) target = cw_target_load("x86_64", NULL);
    g_autoptr(GPtrArray) old = build_for(target);

    write_file("second/value.h", "#define VALUE 2\n");
    assert_builds("x86_64", 2);
    assert_exits(old, 1);
}
END_TEST

START_TEST(sees_a_header_that_hides_another)
{
    assert_builds("x86_64", 1);
    write_file("first/value.h", "#define VALUE 2\n");
    assert_builds("x86_64", 2);
}
END_TEST

START_TEST(sees_another_compiler_of_the_same_name)
{
    write_file("own.ini", "[binaries]\nc = '@DIRNAME@' / 'cc'\n");
    write_file("second/value.h", "");
    for (int version = 1; version <= 2; version++) {
        g_autofree char *script =
            g_strdup_printf("#!/bin/sh\nexec gcc -DVALUE=%d \"$@\"\n", version);

        write_file("cc", script);
        g_chmod("cc", 0700);
        assert_builds("own.ini", version);
    }
}
END_TEST

START_TEST(reads_folders_on_a_32_bit_guest)
{
    write_file("second/value.h", "static int count(void) { DIR *d = opendir(\"second\"); int n = 0;"
                                 " while (readdir(d)) n++; return n; }\n#define VALUE count()\n");
    assert_builds("armhf", 3);
}
END_TEST

START_TEST(builds_types_for_every_machine)
{
    g_autoptr(GPtrArray) names = cw_words_new();

    cw_words_add(names, "all", NULL);
    g_ptr_array_set_size(codec->sources, 0);
    cw_words_add(codec->sources, "second/value.h", NULL);

    g_autoptr(CwSelection) selection = cw_selection_new(names, NULL, NULL, NULL);
    g_autoptr(GPtrArray) builds = cw_build_types(codec, selection->targets, 0, NULL);
    ck_assert_uint_eq(builds->len, 13);
    for (guint i = 0; i < builds->len; i++) {
        const CwBuild *build = builds->pdata[i];

        ck_assert_ptr_null(build->error);

        g_autoptr(CwElfFile) binary = cw_elf_file_read(build->path, NULL);
        ck_assert_ptr_nonnull(binary->machine);
        ck_assert_ptr_eq(binary->machine, build->target->machine);
    }
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, builds_nothing_when_nothing_changed);
    tcase_add_test(tests, keeps_a_build_that_is_in_use);
    tcase_add_test(tests, sees_a_header_that_hides_another);
    tcase_add_test(tests, sees_another_compiler_of_the_same_name);
    tcase_add_test(tests, reads_folders_on_a_32_bit_guest);
    tcase_add_test(tests, builds_types_for_every_machine);
}
