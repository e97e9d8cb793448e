#include "toolchain/recipe.h"

#include "base/data.h"
#include "base/error.h"
#include "base/words.h"
#include "toolchain/cache.h"
#include "toolchain/compiler.h"
#include "toolchain/packages.h"
#include "toolchain/tool.h"

#include <string.h>

/* Options whose value is a path, joined to them or in the next argument. */
static const char *const path_options[] = {
    "-I", "-L", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-T", NULL,
};

/* Stands for the unpacked packages' folder, whose spaces pkg-config would garble. */
static const char root_mark[] = "/crosswire-root";

static char *build_folder(const CwRecipe *recipe)
{
    return g_build_filename(recipe->folder, "build", NULL);
}

static char *expand(const CwRecipe *recipe, const char *text)
{
    g_autofree char *build = build_folder(recipe);
    const char *const variables[][2] = {
        { "${target}", recipe->target->name },    { "${multiarch}", recipe->target->multiarch },
        { "${suite}", recipe->codec->directory }, { "${root}", recipe->root },
        { "${source}", recipe->source },          { "${build}", build },
    };
    GString *expanded = g_string_new(text);

    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        g_string_replace(expanded, variables[i][0], variables[i][1] ? variables[i][1] : "", 0);
    return g_string_free(expanded, FALSE);
}

static char *expand_path(const CwRecipe *recipe, const char *path)
{
    g_autofree char *expanded = expand(recipe, path);

    return g_canonicalize_filename(expanded, recipe->codec->directory);
}

/* Commands run in the cache, so a path in a flag must not stay relative to the suite. */
static char *expand_flag(const CwRecipe *recipe, const char *flag)
{
    g_autofree char *expanded = expand(recipe, flag);
    const char *option = *expanded == '-' ? NULL : "";

    for (size_t i = 0; option == NULL && path_options[i] != NULL; i++) {
        if (g_str_has_prefix(expanded, path_options[i]))
            option = path_options[i];
    }
    if (option == NULL || expanded[strlen(option)] == '\0')
        return g_steal_pointer(&expanded);

    g_autofree char *path =
        g_canonicalize_filename(expanded + strlen(option), recipe->codec->directory);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&expanded);
    return g_strconcat(option, path, NULL);
}

static void expand_flags(const CwRecipe *recipe, const GPtrArray *flags, GPtrArray *expanded)
{
    for (guint i = 0; i < flags->len; i++) {
        gboolean is_macro = i > 0 && (g_str_equal(flags->pdata[i - 1], "-D") ||
                                      g_str_equal(flags->pdata[i - 1], "-U"));

        g_ptr_array_add(expanded, (is_macro ? expand : expand_flag)(recipe, flags->pdata[i]));
    }
}

static gboolean unpack(CwRecipe *recipe, GError **error)
{
    const CwCodec *codec = recipe->codec;

    if (codec->packages->len > 0) {
        recipe->root = cw_packages_unpack(codec->packages, recipe->target->packages_arch, error);
        if (recipe->root == NULL)
            return FALSE;
    }
    if (codec->source_packages->len > 0) {
        recipe->source = cw_packages_unpack(codec->source_packages, NULL, error);
        if (recipe->source == NULL)
            return FALSE;
    }
    return TRUE;
}

static const char *multiarch(const CwRecipe *recipe)
{
    return recipe->target->multiarch != NULL ? recipe->target->multiarch : "";
}

static void add_package_flags(const CwRecipe *recipe, GPtrArray *cflags, GPtrArray *libs)
{
    if (recipe->root == NULL)
        return;
    cw_words_add_printf(cflags, "-isystem%s/usr/include/%s", recipe->root, multiarch(recipe));
    cw_words_add_printf(cflags, "-isystem%s/usr/include", recipe->root);
    cw_words_add_printf(libs, "-L%s/usr/lib/%s", recipe->root, multiarch(recipe));
    cw_words_add_printf(libs, "-L%s/lib/%s", recipe->root, multiarch(recipe));
    cw_words_add_printf(libs, "-L%s/usr/lib", recipe->root);
}

/* Keeps pkg-config from answering for a foreign target with the host's libraries. */
static void add_pkg_config_settings(const CwRecipe *recipe, GPtrArray *settings)
{
    const CwTarget *target = recipe->target;
    const char *root = recipe->root != NULL ? recipe->root : target->sys_root;

    if (root != NULL)
        cw_words_add_printf(settings, "PKG_CONFIG_SYSROOT_DIR=%s", root);
    if (recipe->root == NULL && target->pkg_config_libdir != NULL) {
        cw_words_add_printf(settings, "PKG_CONFIG_LIBDIR=%s", target->pkg_config_libdir);
    } else if (root != NULL || (!cw_target_is_host(target) && target->pkg_config[0] == NULL)) {
        root = root != NULL ? root : "";
        cw_words_add_printf(settings,
                            "PKG_CONFIG_LIBDIR=%s/usr/lib/%s/pkgconfig:%s/usr/lib/pkgconfig:"
                            "%s/usr/share/pkgconfig",
                            root, multiarch(recipe), root, root);
    }
    if (recipe->root != NULL)
        cw_words_add(settings, "PKG_CONFIG_PATH=", NULL);
}

static gboolean ask_pkg_config(const CwRecipe *recipe, const char *question, GPtrArray *flags,
                               GError **error)
{
    g_autoptr(GPtrArray) command = cw_words_new();
    g_autoptr(GPtrArray) settings = cw_words_new();
    g_autoptr(GError) failure = NULL;
    g_auto(GStrv) answer = NULL;

    if (recipe->codec->pkg_config->len == 0)
        return TRUE;
    cw_words_add_list(command, recipe->target->pkg_config);
    if (command->len == 0)
        cw_words_add(command, "pkg-config", NULL);
    cw_words_add(command, question, "--short-errors", NULL);
    cw_words_add_all(command, recipe->codec->pkg_config);
    add_pkg_config_settings(recipe, settings);
    if (recipe->root != NULL)
        cw_words_add_printf(settings, "PKG_CONFIG_SYSROOT_DIR=%s", root_mark);

    g_autofree char *output = cw_tool_run(command, NULL, settings, &failure);
    if (output == NULL)
        return cw_fail(error, CW_ERROR_MACHINE,
                       "pkg-config does not find the codec's libraries\n%s\n"
                       "hint: list their -dev packages under codec.packages",
                       failure->message);
    if (!g_shell_parse_argv(output, NULL, &answer, NULL))
        return TRUE; /* It is empty. */
    for (GStrv word = answer; *word != NULL; word++) {
        GString *flag = g_string_new(*word);

        if (recipe->root != NULL)
            g_string_replace(flag, root_mark, recipe->root, 0);
        g_ptr_array_add(flags, g_string_free(flag, FALSE));
    }
    return TRUE;
}

static void set_words(GPtrArray *settings, const char *name, const GPtrArray *words)
{
    g_autofree char *value = cw_words_quote(words);

    if (words->len > 0)
        cw_words_add_printf(settings, "%s=%s", name, value);
}

static void add_compiler_settings(const CwRecipe *recipe, GPtrArray *settings)
{
    const CwTarget *target = recipe->target;
    CwCompiler compiler = recipe->codec->compiler;
    g_autoptr(GPtrArray) c = cw_compiler_command(target, compiler, CW_LANGUAGE_C);
    g_autoptr(GPtrArray) cpp = cw_compiler_command(target, compiler, CW_LANGUAGE_CPP);
    g_autoptr(GPtrArray) ar = cw_words_new();
    g_autoptr(GPtrArray) cflags = cw_words_new();
    g_autoptr(GPtrArray) ldflags = cw_words_new();

    /* The target's arguments go with the compiler, since makefiles often set their own CFLAGS. */
    cw_words_add_list(c, target->c_args);
    cw_words_add_list(cpp, target->cpp_args);
    cw_words_add_list(ar, target->ar);
    cw_words_add(cflags, "-O2", "-g", NULL);
    cw_words_add_list(ldflags, target->c_link_args);
    expand_flags(recipe, recipe->codec->cflags, cflags);
    add_package_flags(recipe, cflags, ldflags);
    set_words(settings, "CC", c);
    set_words(settings, "CXX", cpp);
    set_words(settings, "AR", ar);
    set_words(settings, "CFLAGS", cflags);
    set_words(settings, "CXXFLAGS", cflags);
    set_words(settings, "LDFLAGS", ldflags);
}

/* The user's build tool sees changed sources, but not a changed compiler or flag. */
static char *prepare_build_folder(const CwRecipe *recipe, const GPtrArray *settings, GError **error)
{
    g_autofree char *folder = build_folder(recipe);
    g_autofree char *note = g_strconcat(folder, ".note", NULL);
    g_autofree char *noted = NULL;
    g_autoptr(GChecksum) key = cw_cache_key_new();
    g_autoptr(GPtrArray) compiler =
        cw_compiler_command(recipe->target, recipe->codec->compiler, CW_LANGUAGE_C);

    cw_compiler_identify(compiler, key);
    cw_cache_key_add_all(key, settings);
    cw_cache_key_add_file(key, recipe->target->path);

    g_autofree char *name = cw_cache_key_name(key);
    if (!g_file_get_contents(note, &noted, NULL, NULL) || !g_str_equal(noted, name)) {
        cw_cache_remove(folder);
        if (!g_file_set_contents(note, name, -1, error))
            return NULL;
    }
    g_mkdir_with_parents(folder, 0700);
    return g_steal_pointer(&folder);
}

static gboolean run_build_command(const CwRecipe *recipe, GError **error)
{
    g_autoptr(GPtrArray) command = cw_words_new();
    g_autoptr(GPtrArray) settings = cw_words_new();
    g_autofree char *runner = cw_data_path("targets/runner");
    g_autoptr(GError) failure = NULL;

    if (recipe->codec->build == NULL)
        return TRUE;
    cw_words_add(command, "sh", "-ec", recipe->codec->build, NULL);
    cw_words_add_all(settings, recipe->environment);
    cw_words_add_printf(settings, "CROSSWIRE_CROSS_FILE=%s", recipe->target->path);
    cw_words_add_printf(settings, "CROSSWIRE_RUNNER=%s", runner);
    if (recipe->target->triplet != NULL)
        cw_words_add_printf(settings, "CROSSWIRE_HOST=%s", recipe->target->triplet);
    add_compiler_settings(recipe, settings);
    add_pkg_config_settings(recipe, settings);

    g_autofree char *folder = prepare_build_folder(recipe, settings, error);
    if (folder == NULL)
        return FALSE;

    g_autofree char *output = cw_tool_run(command, folder, settings, &failure);
    return output != NULL ||
           cw_fail(error, CW_ERROR_CODEC, "the build command failed\n%s", failure->message);
}

static void add_identity(CwRecipe *recipe)
{
    cw_words_add_printf(recipe->environment, "CROSSWIRE_TARGET=%s", recipe->target->name);
    cw_words_add_printf(recipe->environment, "CROSSWIRE_SUITE=%s", recipe->codec->directory);
    if (recipe->root != NULL)
        cw_words_add_printf(recipe->environment, "CROSSWIRE_ROOT=%s", recipe->root);
    if (recipe->source != NULL)
        cw_words_add_printf(recipe->environment, "CROSSWIRE_SOURCE_PACKAGES=%s", recipe->source);
}

/* Left in the environment, a library path would lead qemu itself to the target's libraries. */
static void add_setting(CwRecipe *recipe, const char *setting)
{
    static const char library_path[] = "LD_LIBRARY_PATH=";

    if (!g_str_has_prefix(setting, library_path) || !cw_target_runs_here(recipe->target)) {
        g_ptr_array_add(recipe->environment, expand(recipe, setting));
        return;
    }

    g_auto(GStrv) folders = g_strsplit(setting + strlen(library_path), ":", -1);
    for (GStrv folder = folders; *folder != NULL; folder++)
        g_ptr_array_add(recipe->library_path, expand_path(recipe, *folder));
}

static void expand_codec(CwRecipe *recipe)
{
    const CwCodec *codec = recipe->codec;

    for (guint i = 0; i < codec->sources->len; i++) {
        g_autofree char *source = expand_path(recipe, codec->sources->pdata[i]);

        cw_words_add_once(recipe->sources, source);
    }
    for (guint i = 0; i < codec->include->len; i++) {
        g_autofree char *folder = expand_path(recipe, codec->include->pdata[i]);

        cw_words_add_printf(recipe->cflags, "-I%s", folder);
    }
    for (guint i = 0; i < codec->environment->len; i++)
        add_setting(recipe, codec->environment->pdata[i]);
    expand_flags(recipe, codec->cflags, recipe->cflags);
    expand_flags(recipe, codec->libs, recipe->libs);
    if (codec->runners != NULL)
        recipe->runner = expand_path(recipe, codec->runners);
}

/* What the linker found a shared library in, the loader must find it in too. */
static void find_library_path(CwRecipe *recipe)
{
    for (guint i = 0; i < recipe->libs->len; i++) {
        const char *flag = recipe->libs->pdata[i];
        g_autofree char *folder = NULL;

        if (g_str_has_prefix(flag, "-L"))
            folder = g_strdup(flag[2] != '\0' ? flag + 2 : recipe->libs->pdata[i + 1]);
        else if (g_path_is_absolute(flag) && g_pattern_match_simple("*.so*", strrchr(flag, '/')))
            folder = g_path_get_dirname(flag);
        if (folder != NULL)
            cw_words_add_once(recipe->library_path, folder);
    }
}

static char *target_folder(const CwTarget *target, const char *parent)
{
    g_autoptr(GChecksum) key = cw_cache_key_new();

    cw_cache_key_add(key, target->path);

    /* A user's file may have any name, even that of a bundled target. */
    g_autofree char *name = target->bundled ? g_strdup(target->name) : cw_cache_key_name(key);
    return g_build_filename(parent, name, NULL);
}

CwRecipe *cw_recipe_new(const CwCodec *codec, const CwTarget *target, const char *parent,
                        GError **error)
{
    g_autoptr(CwRecipe) recipe = g_new0(CwRecipe, 1);

    recipe->codec = codec;
    recipe->target = target;
    recipe->folder = target_folder(target, parent);
    recipe->sources = cw_words_new();
    recipe->cflags = cw_words_new();
    recipe->libs = cw_words_new();
    recipe->library_path = cw_words_new();
    recipe->environment = cw_words_new();

    g_autofree char *build = build_folder(recipe);
    g_mkdir_with_parents(build, 0700);
    if (!unpack(recipe, error))
        return NULL;
    add_identity(recipe);
    if (!run_build_command(recipe, error))
        return NULL;
    expand_codec(recipe);
    if (!ask_pkg_config(recipe, "--cflags", recipe->cflags, error) ||
        !ask_pkg_config(recipe, "--libs", recipe->libs, error))
        return NULL;
    add_package_flags(recipe, recipe->cflags, recipe->libs);
    find_library_path(recipe);
    return g_steal_pointer(&recipe);
}

void cw_recipe_free(CwRecipe *recipe)
{
    if (recipe == NULL)
        return;
    g_free(recipe->folder);
    g_free(recipe->root);
    g_free(recipe->source);
    g_free(recipe->runner);
    g_ptr_array_unref(recipe->sources);
    g_ptr_array_unref(recipe->cflags);
    g_ptr_array_unref(recipe->libs);
    g_ptr_array_unref(recipe->library_path);
    g_ptr_array_unref(recipe->environment);
    g_free(recipe);
}
