#include "toolchain/target.h"

#include "base/data.h"
#include "base/error.h"
#include "toolchain/crossfile.h"
#include "toolchain/elffile.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

const char *const *cw_target_bundled_names(void)
{
    static const char *const names[] = {
        "x86_64",  "i686",  "armhf", "armhf-time64", "aarch64", "ppc",  "ppc64",
        "ppc64le", "s390x", "mips",  "riscv64",      "sparc64", "m68k", NULL,
    };

    return names;
}

static char *find_file(const char *name, gboolean bundled, GError **error)
{
    if (bundled) {
        g_autofree char *relative = g_strdup_printf("targets/arch/%s.ini", name);

        return cw_data_path(relative);
    }
    if (g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return g_canonicalize_filename(name, NULL);

    g_autofree char *known = g_strjoinv(", ", (GStrv)cw_target_bundled_names());
    cw_fail(error, CW_ERROR_USAGE,
            "'%s' is neither a target nor a cross file\nhint: the targets are %s", name, known);
    return NULL;
}

static char *name_of(const char *path)
{
    char *name = g_path_get_basename(path);
    char *ending = strrchr(name, '.');

    if (ending != NULL && ending != name)
        *ending = '\0';
    return name;
}

/* Before Meson 0.56 arguments stood under [properties], where it still reads them. */
static GStrv read_arguments(const CwCrossFile *file, const char *key)
{
    g_auto(GStrv) arguments = cw_cross_file_list(file, "built-in options", key);
    GStrv split = NULL;

    if (arguments[0] == NULL)
        return cw_cross_file_list(file, "properties", key);
    if (arguments[1] == NULL && g_shell_parse_argv(arguments[0], NULL, &split, NULL))
        return split;
    return g_steal_pointer(&arguments);
}

static void read_entries(CwTarget *target, const CwCrossFile *file)
{
    g_autofree char *newer_name = cw_cross_file_string(file, "binaries", "pkg-config");
    g_auto(GStrv) libdir = cw_cross_file_list(file, "properties", "pkg_config_libdir");

    target->c = cw_cross_file_list(file, "binaries", "c");
    target->cpp = cw_cross_file_list(file, "binaries", "cpp");
    target->ar = cw_cross_file_list(file, "binaries", "ar");
    target->pkg_config =
        cw_cross_file_list(file, "binaries", newer_name != NULL ? "pkg-config" : "pkgconfig");
    target->exe_wrapper = cw_cross_file_list(file, "binaries", "exe_wrapper");
    target->c_args = read_arguments(file, "c_args");
    target->c_link_args = read_arguments(file, "c_link_args");
    target->cpp_args = read_arguments(file, "cpp_args");
    target->cpp_link_args = read_arguments(file, "cpp_link_args");
    target->description = cw_cross_file_string(file, "properties", "description");
    target->sys_root = cw_cross_file_string(file, "properties", "sys_root");
    target->pkg_config_libdir = libdir[0] == NULL ? NULL : g_strjoinv(":", libdir);
    target->triplet = cw_cross_file_string(file, "properties", "triplet");
    target->multiarch = cw_cross_file_string(file, "properties", "multiarch");
    target->libc_package = cw_cross_file_string(file, "properties", "libc_package");
    target->clang = cw_cross_file_string(file, "properties", "clang");
    target->packages_arch = cw_cross_file_string(file, "properties", "packages_arch");
}

static const CwMachine *read_machine(const CwCrossFile *file)
{
    g_autofree char *family = cw_cross_file_string(file, "host_machine", "cpu_family");
    g_autofree char *endian = cw_cross_file_string(file, "host_machine", "endian");

    return family == NULL ? NULL : cw_machine_from_family(family, g_strcmp0(endian, "big") == 0);
}

CwTarget *cw_target_load(const char *name, GError **error)
{
    g_autoptr(CwTarget) target = g_new0(CwTarget, 1);

    target->bundled = g_strv_contains(cw_target_bundled_names(), name);
    target->path = find_file(name, target->bundled, error);
    if (target->path == NULL)
        return NULL;

    g_autoptr(CwCrossFile) file = cw_cross_file_read(target->path, error);
    if (file == NULL)
        return NULL;
    target->name = name_of(target->path);
    target->machine = read_machine(file);
    read_entries(target, file);
    if (target->c[0] == NULL) {
        cw_fail(error, CW_ERROR_INPUT,
                "%s names no C compiler\nhint: add c = 'COMPILER' under [binaries]", name);
        return NULL;
    }
    return g_steal_pointer(&target);
}

void cw_target_free(CwTarget *target)
{
    if (target == NULL)
        return;
    g_free(target->name);
    g_free(target->path);
    g_strfreev(target->c);
    g_strfreev(target->cpp);
    g_strfreev(target->ar);
    g_strfreev(target->pkg_config);
    g_strfreev(target->exe_wrapper);
    g_strfreev(target->c_args);
    g_strfreev(target->c_link_args);
    g_strfreev(target->cpp_args);
    g_strfreev(target->cpp_link_args);
    g_free(target->description);
    g_free(target->sys_root);
    g_free(target->pkg_config_libdir);
    g_free(target->triplet);
    g_free(target->multiarch);
    g_free(target->libc_package);
    g_free(target->clang);
    g_free(target->packages_arch);
    g_free(target);
}

gboolean cw_target_is_host(const CwTarget *target)
{
    return target->machine != NULL && target->machine == cw_elf_file_host_machine();
}

/*
 * A 64-bit x86 kernel may be built without its 32-bit interface. GLib's spawning
 * would hand the loader to a shell instead of saying so.
 */
static gpointer kernel_refuses(gpointer loader)
{
    char *argv[] = { loader, (char[]){ "--verify" }, loader, NULL };
    char *envp[] = { NULL };
    pid_t child = 0;
    int failure = posix_spawn(&child, loader, NULL, NULL, argv, envp);

    if (failure == 0)
        waitpid(child, NULL, 0);
    return failure == ENOEXEC ? loader : NULL;
}

static gboolean host_runs_i686(void)
{
    static char loader[] = "/usr/i686-linux-gnu/lib/ld-linux.so.2";
    static GOnce once = G_ONCE_INIT;

    return cw_elf_file_host_machine() == cw_machine_from_family("x86_64", FALSE) &&
           g_once(&once, kernel_refuses, loader) == NULL;
}

gboolean cw_target_is_native(const CwTarget *target)
{
    /* A user's wrapper is there for a reason, whatever the architecture. */
    if (!target->bundled && target->exe_wrapper[0] != NULL)
        return FALSE;
    return target->machine == NULL || cw_target_is_host(target) ||
           (target->machine == cw_machine_from_family("x86", FALSE) && host_runs_i686());
}

const CwMachine *cw_target_emulated_machine(const CwTarget *target)
{
    return target->exe_wrapper[0] == NULL ? NULL : cw_machine_from_emulator(target->exe_wrapper[0]);
}

gboolean cw_target_runs_here(const CwTarget *target)
{
    return cw_target_is_native(target) || cw_target_emulated_machine(target) != NULL;
}

const char *cw_target_libc_root(const CwTarget *target)
{
    if (target->bundled && cw_target_is_host(target))
        return NULL;
    if (cw_target_emulated_machine(target) != NULL) {
        for (GStrv word = target->exe_wrapper; *word != NULL; word++) {
            /* A copy of the host's own file names a cross library that this host has no use for. */
            if (g_str_equal(*word, "-L") && word[1] != NULL)
                return cw_target_is_host(target) && !g_file_test(word[1], G_FILE_TEST_IS_DIR)
                           ? NULL
                           : word[1];
        }
    }
    return target->sys_root;
}
