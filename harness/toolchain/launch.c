#include "toolchain/launch.h"

#include "base/error.h"
#include "base/path.h"
#include "base/words.h"
#include "toolchain/elffile.h"
#include "toolchain/tool.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const CwTarget *target;
    const GPtrArray *library_path;
    const GPtrArray *system_path; /* where the loader looks last */
    GHashTable *seen;             /* names of libraries */
} Search;

static char *describe(const CwMachine *machine)
{
    if (machine == NULL)
        return g_strdup("an unknown machine");
    return g_strdup_printf("%s (%u-bit %s-endian)", machine->name, machine->bits,
                           machine->big_endian ? "big" : "little");
}

static gboolean check_machine(const CwTarget *target, const char *role, const char *path,
                              const CwMachine *machine, GError **error)
{
    if (target->machine == NULL || machine == target->machine)
        return TRUE;

    g_autofree char *shown = cw_path_for_display(path);
    g_autofree char *found = describe(machine);
    g_autofree char *needed = describe(target->machine);
    return cw_fail(error, CW_ERROR_CODEC,
                   "the %s %s was built for %s, but %s is needed\n"
                   "hint: use a %s that was built for %s",
                   role, shown, found, needed, role, target->machine->name);
}

static CwElfFile *read_checked(const CwTarget *target, const char *role, const char *path,
                               GError **error)
{
    g_autoptr(CwElfFile) binary = cw_elf_file_read(path, error);

    if (binary == NULL) {
        g_prefix_error(error, "the %s is unusable: ", role);
        return NULL;
    }
    return check_machine(target, role, path, binary->machine, error) ? g_steal_pointer(&binary)
                                                                     : NULL;
}

static gboolean check_wrapper(const CwTarget *target, GError **error)
{
    const CwMachine *emulated = cw_target_emulated_machine(target);

    if (cw_target_is_native(target) || target->machine == NULL)
        return TRUE;

    g_autofree char *needed = describe(target->machine);
    g_autofree char *found = describe(emulated != NULL ? emulated : cw_elf_file_host_machine());
    if (target->exe_wrapper[0] != NULL && (emulated == NULL || emulated == target->machine))
        return TRUE;
    return cw_fail(error, CW_ERROR_INPUT,
                   "%s runs programs for %s, but %s is needed\n"
                   "hint: set exe_wrapper in %s to %s, or to a command that reaches such a machine",
                   emulated != NULL ? target->exe_wrapper[0] : "this machine", found, needed,
                   target->path, target->machine->emulator);
}

static gboolean check_needed(const Search *search, const CwElfFile *binary, GError **error);

/* Like the loader, this passes over a library for another machine if a right one follows. */
static gboolean check_library(const Search *search, const GPtrArray *folders, const char *name,
                              GError **error)
{
    g_autoptr(GError) mismatch = NULL;

    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_canonicalize_filename(name, folders->pdata[i]);

        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;

        g_autoptr(CwElfFile) library =
            read_checked(search->target, "library", path, mismatch == NULL ? &mismatch : NULL);
        if (library != NULL)
            return check_needed(search, library, error);
    }
    if (mismatch != NULL) {
        g_propagate_error(error, g_steal_pointer(&mismatch));
        return FALSE;
    }

    /* Otherwise the loader knows of more folders than these. */
    return cw_target_is_native(search->target) ||
           cw_fail(error, CW_ERROR_CODEC,
                   "the library %s is not found\n"
                   "hint: list its package under codec.packages, or its folder as -L in codec.libs",
                   name);
}

static gboolean check_needed(const Search *search, const CwElfFile *binary, GError **error)
{
    g_autoptr(GPtrArray) folders = cw_words_new();

    cw_words_add_all(folders, search->library_path);
    cw_words_add_list(folders, binary->run_path);
    cw_words_add_all(folders, search->system_path);
    for (guint i = 0; i < binary->needed->len; i++) {
        const char *name = binary->needed->pdata[i];

        if (g_hash_table_add(search->seen, g_strdup(name)) &&
            !check_library(search, folders, name, error))
            return FALSE;
    }
    return TRUE;
}

static GPtrArray *system_path(const CwTarget *target, const char *loader)
{
    static const char *const places[] = { "/lib", "/usr/lib", "/lib64", "/usr/lib64" };
    const char *root = cw_target_libc_root(target);
    g_autofree char *real_loader = realpath(loader, NULL);
    GPtrArray *folders = cw_words_new();

    g_ptr_array_add(folders, g_path_get_dirname(real_loader != NULL ? real_loader : loader));
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (root != NULL)
            cw_words_add_printf(folders, "%s%s", root, places[i]);
        if (target->multiarch != NULL)
            cw_words_add_printf(folders, "%s/%s", places[i], target->multiarch);
    }
    return folders;
}

/*
 * The loader is started by name and told where libraries are. LD_LIBRARY_PATH
 * would reach qemu's own loader too, and /etc/ld.so.cache can lead to a C library
 * of the host's that does not match the toolchain's loader.
 */
static gboolean add_loader(GPtrArray *command, const CwRecipe *recipe, const CwElfFile *program,
                           GError **error)
{
    const char *root = cw_target_libc_root(recipe->target);
    g_autofree char *path = g_build_filename(root != NULL ? root : "/", program->loader, NULL);
    g_autoptr(CwElfFile) loader = read_checked(recipe->target, "loader", path, error);

    if (loader == NULL)
        return FALSE;

    g_autoptr(GPtrArray) folders = cw_words_new();
    cw_words_add_all(folders, recipe->library_path);
    if (root != NULL)
        cw_words_add_printf(folders, "%s/lib", root);

    g_autoptr(GPtrArray) last = system_path(recipe->target, path);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!check_needed(&(Search){ recipe->target, folders, last, seen }, program, error))
        return FALSE;
    if (folders->len > 0) {
        cw_words_add(command, path, "--library-path", NULL);
        g_ptr_array_add(command, cw_words_join(folders, ":"));
    }
    return TRUE;
}

GStrv cw_launch_arguments(const CwRecipe *recipe, const char *program, GError **error)
{
    const CwTarget *target = recipe->target;
    g_autoptr(GPtrArray) command = cw_words_new();
    g_autoptr(CwElfFile) binary = read_checked(target, "program", program, error);

    if (binary == NULL || !check_wrapper(target, error))
        return NULL;
    if (recipe->codec->isolate)
        cw_words_add(command, "unshare", "--map-root-user", "--net", "sh", "-c",
                     "ip link set lo up && exec \"$@\"", "sh", NULL);
    if (!cw_target_is_native(target))
        cw_words_add_list(command, target->exe_wrapper);

    /* Another machine's loader and libraries cannot be seen from here. */
    if (binary->loader != NULL && cw_target_runs_here(target) &&
        !add_loader(command, recipe, binary, error))
        return NULL;
    cw_words_add(command, program, NULL);
    return g_strdupv((GStrv)command->pdata);
}

GStrv cw_launch_environment(const CwRecipe *recipe)
{
    g_autoptr(GPtrArray) settings = cw_words_new();
    g_autoptr(GPtrArray) names = cw_words_new();

    /* A wrapper that leaves this machine must know which variables to take along. */
    for (guint i = 0; i < recipe->environment->len; i++) {
        const char *setting = recipe->environment->pdata[i];

        g_ptr_array_add(names, g_strndup(setting, strcspn(setting, "=")));
    }

    g_autofree char *list = cw_words_join(names, " ");
    cw_words_add_all(settings, recipe->environment);
    cw_words_add_printf(settings, "CROSSWIRE_VARIABLES=%s", list);
    return cw_tool_environment(settings);
}

/* The files that one linker argument may stand for. */
static GPtrArray *candidates(const CwRecipe *recipe, const char *flag)
{
    GPtrArray *paths = cw_words_new();

    if (g_path_is_absolute(flag))
        cw_words_add(paths, flag, NULL);
    for (guint i = 0; g_str_has_prefix(flag, "-l") && i < recipe->library_path->len; i++) {
        const char *folder = recipe->library_path->pdata[i];

        cw_words_add_printf(paths, "%s/lib%s.so", folder, flag + 2);
        cw_words_add_printf(paths, "%s/lib%s.a", folder, flag + 2);
    }
    return paths;
}

gboolean cw_launch_check_libraries(const CwRecipe *recipe, GError **error)
{
    for (guint i = 0; i < recipe->libs->len; i++) {
        g_autoptr(GPtrArray) paths = candidates(recipe, recipe->libs->pdata[i]);

        for (guint j = 0; j < paths->len; j++) {
            g_autoptr(CwElfFile) library = cw_elf_file_read(paths->pdata[j], NULL);

            if (library != NULL &&
                !check_machine(recipe->target, "library", paths->pdata[j], library->machine, error))
                return FALSE;
        }
    }
    return TRUE;
}
