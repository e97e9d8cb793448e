#include "toolchain/need.h"

#include "base/error.h"
#include "base/words.h"
#include "toolchain/compiler.h"

#include <string.h>
#include <unistd.h>

static void free_need(gpointer data)
{
    CwNeed *need = data;

    g_free(need->name);
    g_free(need->package);
    g_free(need);
}

static void add_need(GPtrArray *needs, const char *name, const char *package, gboolean present)
{
    CwNeed *need = g_new(CwNeed, 1);

    *need = (CwNeed){ g_strdup(name), g_strdup(package), present };
    g_ptr_array_add(needs, need);
}

static void add_program(GPtrArray *needs, const char *program, const char *package)
{
    g_autofree char *path = g_find_program_in_path(program);

    add_need(needs, program, package, path != NULL);
}

/* Debian puts TRIPLET-gcc into gcc-TRIPLET, unless it is the machine's own compiler. */
static char *compiler_package(const CwTarget *target, const char *program)
{
    const char *dash = strrchr(program, '-');
    const char *tool = dash != NULL ? dash + 1 : program;

    if (strchr(program, '/') != NULL || (!g_str_equal(tool, "gcc") && !g_str_equal(tool, "g++")))
        return NULL;
    if (dash == NULL || cw_target_is_host(target))
        return g_strdup(tool);
    return g_strdelimit(g_strdup_printf("%s-%.*s", tool, (int)(dash - program), program), "_", '-');
}

static void add_compiler(GPtrArray *needs, const CwTarget *target, GStrv command)
{
    if (command[0] == NULL) {
        g_autofree char *name = g_strdup_printf("a C++ compiler (`cpp` in %s)", target->path);

        add_need(needs, name, NULL, FALSE);
        return;
    }

    g_autofree char *package = compiler_package(target, command[0]);
    add_program(needs, command[0], package);
}

static void add_libc(GPtrArray *needs, const CwTarget *target)
{
    const char *root = cw_target_libc_root(target);
    g_autofree char *name = g_strdup_printf("the C library of %s", target->triplet);
    g_autofree char *header = g_build_filename(root ? root : "/usr", "include/stdio.h", NULL);

    add_need(needs, name, root != NULL ? target->libc_package : "libc6-dev",
             g_file_test(header, G_FILE_TEST_EXISTS));
}

static void add_build_tools(GPtrArray *needs, const CwTarget *target, const CwCodec *codec)
{
    /* clang links with the cross gcc's start files and libraries, so it needs that too. */
    add_compiler(needs, target, target->c);
    if (cw_compiler_link_language(codec) == CW_LANGUAGE_CPP)
        add_compiler(needs, target, target->cpp);
    if (codec->compiler == CW_COMPILER_CLANG)
        add_program(needs, "clang", "clang");
    if (codec->runners == NULL)
        add_program(needs, "ninja", "ninja-build");
    if (codec->pkg_config->len > 0 && target->pkg_config[0] == NULL)
        add_program(needs, "pkg-config", "pkgconf");
    if (codec->packages->len > 0 || codec->source_packages->len > 0)
        add_program(needs, "apt-get", NULL);
    if (codec->source_packages->len > 0)
        add_program(needs, "dpkg-source", "dpkg-dev");
}

GPtrArray *cw_need_list(const CwTarget *target, const CwCodec *codec, gboolean to_run)
{
    GPtrArray *needs = g_ptr_array_new_with_free_func(free_need);

    if (codec->runners == NULL || codec->build != NULL)
        add_build_tools(needs, target, codec);
    if (target->bundled)
        add_libc(needs, target);
    if (to_run && !cw_target_is_native(target) && target->exe_wrapper[0] != NULL) {
        const char *wrapper = target->exe_wrapper[0];
        const char *qemu = g_str_has_suffix(wrapper, "-static") ? "qemu-user-static" : "qemu-user";

        add_program(needs, wrapper, cw_target_emulated_machine(target) != NULL ? qemu : NULL);
    }
    if (to_run && codec->isolate) {
        add_program(needs, "unshare", "util-linux");
        add_program(needs, "ip", "iproute2");
    }
    return needs;
}

void cw_need_keep_missing(GPtrArray *needs)
{
    for (guint i = needs->len; i-- > 0;) {
        if (((const CwNeed *)needs->pdata[i])->present)
            g_ptr_array_remove_index(needs, i);
    }
}

GPtrArray *cw_need_names(const GPtrArray *needs)
{
    GPtrArray *names = cw_words_new();

    for (guint i = 0; i < needs->len; i++)
        cw_words_add_once(names, ((const CwNeed *)needs->pdata[i])->name);
    return names;
}

GPtrArray *cw_need_packages(const GPtrArray *needs)
{
    GPtrArray *packages = cw_words_new();

    for (guint i = 0; i < needs->len; i++) {
        const CwNeed *need = needs->pdata[i];

        if (need->package != NULL)
            cw_words_add_once(packages, need->package);
    }
    return packages;
}

char *cw_need_install_command(const GPtrArray *needs)
{
    g_autoptr(GPtrArray) packages = cw_need_packages(needs);
    g_autofree char *list = cw_words_quote(packages);

    if (packages->len == 0)
        return NULL;
    return g_strdup_printf("%sapt-get install %s", geteuid() == 0 ? "" : "sudo ", list);
}

GError *cw_need_error(const GPtrArray *needs)
{
    g_autoptr(GPtrArray) names = cw_need_names(needs);
    g_autofree char *list = cw_words_join(names, ", ");
    g_autofree char *command = cw_need_install_command(needs);

    return g_error_new(CW_ERROR, CW_ERROR_MACHINE, "%s %s not installed\nhint: %s", list,
                       names->len > 1 ? "are" : "is",
                       command != NULL ? command : "install it, or correct the cross file or PATH");
}
