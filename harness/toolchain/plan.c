#include "toolchain/plan.h"

#include "base/data.h"
#include "base/error.h"
#include "base/words.h"
#include "toolchain/cache.h"
#include "toolchain/compiler.h"

#include <string.h>

typedef struct {
    CwNinja *ninja;
    const CwRecipe *recipe;
    CwProduct product;
    const char *place; /* the recipe's folder, as ninja names it */
    const char *stamp;
    const char *runner_folder;
    GPtrArray *outputs;
} Plan;

static gboolean has_any_prefix(const char *flag, const char *const *prefixes)
{
    while (*prefixes != NULL && !g_str_has_prefix(flag, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

static gboolean changes_abi(const char *flag)
{
    static const char *const prefixes[] = {
        "-m", "-fshort-", "-fpack-struct", "-fpcc-struct-return", "-freg-struct-return", NULL
    };

    return has_any_prefix(flag, prefixes);
}

static gboolean strips_debug_information(const char *flag)
{
    static const char *const flags[] = {
        "-s", "-Wl,-s", "-Wl,-S", "-Wl,--strip-all", "-Wl,--strip-debug", "-gtoggle", NULL
    };

    return g_strv_contains(flags, flag) || g_str_has_prefix(flag, "-femit-struct-debug-");
}

static gboolean is_for_other_language(const char *flag, CwLanguage language)
{
    return g_str_has_prefix(flag, "-std=") &&
           (strstr(flag, "++") != NULL) != (language == CW_LANGUAGE_CPP);
}

static void add_user_flags(GPtrArray *command, const GPtrArray *flags, CwLanguage language)
{
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];

        if (!strips_debug_information(flag) && !is_for_other_language(flag, language))
            cw_words_add(command, flag, NULL);
    }
}

static GPtrArray *start_command(const CwRecipe *recipe, CwLanguage language)
{
    const CwTarget *target = recipe->target;
    GPtrArray *command = cw_compiler_command(target, recipe->codec->compiler, language);

    cw_words_add_list(command, language == CW_LANGUAGE_CPP ? target->cpp_args : target->c_args);
    return command;
}

static gboolean is_clang(const GPtrArray *command)
{
    return strstr(command->pdata[0], "clang") != NULL;
}

static GPtrArray *find_files(const char *folder, const char *ending)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GList) names = NULL;
    GPtrArray *paths = cw_words_new();
    const char *name = NULL;

    while (entries != NULL && (name = g_dir_read_name(entries)) != NULL) {
        if (g_str_has_suffix(name, ending))
            names = g_list_prepend(names, g_build_filename(folder, name, NULL));
    }
    names = g_list_sort(names, (GCompareFunc)strcmp);
    for (const GList *item = names; item != NULL; item = item->next)
        g_ptr_array_add(paths, item->data);
    return paths;
}

static void add_header_names(GChecksum *key, const char *folder)
{
    g_autoptr(GPtrArray) headers = find_files(folder, ".h");

    cw_cache_key_add_all(key, headers);
}

/* What no dependency file shows: another compiler, or a new header that hides one further on. */
static char *make_stamp(const CwRecipe *recipe)
{
    g_autoptr(GChecksum) key = cw_cache_key_new();
    g_autoptr(GPtrArray) folders = cw_words_new();

    for (CwLanguage language = CW_LANGUAGE_C; language <= CW_LANGUAGE_CPP; language++) {
        g_autoptr(GPtrArray) compiler =
            cw_compiler_command(recipe->target, recipe->codec->compiler, language);

        cw_compiler_identify(compiler, key);
    }
    for (guint i = 0; i < recipe->sources->len; i++) {
        g_autofree char *folder = g_path_get_dirname(recipe->sources->pdata[i]);

        cw_words_add_once(folders, folder);
    }
    for (guint i = 0; i < recipe->cflags->len; i++) {
        if (g_str_has_prefix(recipe->cflags->pdata[i], "-I"))
            cw_words_add_once(folders, (const char *)recipe->cflags->pdata[i] + strlen("-I"));
    }
    for (guint i = 0; i < folders->len; i++)
        add_header_names(key, folders->pdata[i]);
    return cw_cache_key_name(key);
}

/* These come after the suite's flags, which they overrule. */
static void add_debug_flags(GPtrArray *command, CwProduct product, CwLanguage language)
{
    cw_words_add(command, "-g2", "-gno-split-dwarf", "-fno-debug-types-section", "-fno-lto",
                 "-funwind-tables", "-fdiagnostics-color=never", NULL);
    if (is_clang(command))
        cw_words_add(command, "-fstandalone-debug", "-Qunused-arguments", NULL);
    else if (language == CW_LANGUAGE_CPP)
        cw_words_add(command, "-femit-class-debug-always", NULL);
    if (product == CW_PRODUCT_TYPES)
        cw_words_add(command, "-fno-eliminate-unused-debug-types", "-fPIC", NULL);
}

/* `input` is the words that name what to compile. */
static void add_object(Plan *plan, CwLanguage language, const GPtrArray *input)
{
    g_autoptr(GPtrArray) command = start_command(plan->recipe, language);
    char *object = g_strdup_printf("%s/%u.o", plan->place, plan->outputs->len);

    cw_words_add(command, "-O2", "-pipe", language == CW_LANGUAGE_CPP ? "-std=gnu++20" : NULL,
                 NULL);
    add_user_flags(command, plan->recipe->cflags, language);

    /* Only crosswire.h should be found there: a codec may have a header named like the others. */
    cw_words_add(command, "-idirafter", plan->runner_folder, "-c", NULL);
    add_debug_flags(command, plan->product, language);
    cw_words_add_all(command, input);
    cw_ninja_add(plan->ninja, CW_STEP_COMPILE, object, command, NULL, plan->stamp);
    g_ptr_array_add(plan->outputs, object);
}

static void add_sources(Plan *plan)
{
    const GPtrArray *sources = plan->recipe->sources;
    CwLanguage header_language = CW_LANGUAGE_C;
    g_autoptr(GPtrArray) headers = cw_words_new();

    for (guint i = 0; i < sources->len; i++) {
        CwLanguage language = cw_compiler_language_of(sources->pdata[i]);
        g_autoptr(GPtrArray) input = cw_words_new();

        if (cw_compiler_is_header(sources->pdata[i])) {
            cw_words_add(headers, "-include", sources->pdata[i], NULL);
            header_language = MAX(header_language, language);
        } else {
            cw_words_add(input, sources->pdata[i], NULL);
            add_object(plan, language, input);
        }
    }
    if (headers->len > 0 && plan->product == CW_PRODUCT_TYPES) {
        cw_words_add(headers, header_language == CW_LANGUAGE_CPP ? "-xc++" : "-xc", "/dev/null",
                     NULL);
        add_object(plan, header_language, headers);
    }
}

/* Always the target's own compiler: clang cannot compile the runner for every target. */
static GPtrArray *runner_command(const CwRecipe *recipe)
{
    GPtrArray *command = cw_compiler_command(recipe->target, CW_COMPILER_GCC, CW_LANGUAGE_C);

    cw_words_add_list(command, recipe->target->c_args);
    for (guint i = 0; i < recipe->cflags->len; i++) {
        if (changes_abi(recipe->cflags->pdata[i]))
            cw_words_add(command, recipe->cflags->pdata[i], NULL);
    }
    cw_words_add(command, "-O2", "-pipe", "-funwind-tables", "-c", NULL);
    return command;
}

/* The runner's objects are kept apart, since all codecs with one ABI share them. */
static gboolean add_runner(Plan *plan, GError **error)
{
    g_autoptr(GPtrArray) command = runner_command(plan->recipe);
    g_autoptr(GPtrArray) files = find_files(plan->runner_folder, "");
    g_autoptr(GChecksum) key = cw_cache_key_new();

    if (files->len == 0)
        return cw_fail(error, CW_ERROR_MACHINE,
                       "the runner's sources are missing from %s\nhint: install crosswire again",
                       plan->runner_folder);
    cw_compiler_identify(command, key);
    for (guint i = 0; i < files->len; i++)
        cw_cache_key_add_file(key, files->pdata[i]);

    g_autofree char *name = cw_cache_key_name(key);
    g_autofree char *folder = cw_cache_folder("runners", name, error);
    if (folder == NULL)
        return FALSE;
    cw_cache_prune_beside(folder);
    for (guint i = 0; i < files->len; i++) {
        if (!g_str_has_suffix(files->pdata[i], ".c"))
            continue;

        char *object = g_strdup_printf("../../runners/%s/%u.o", name, i);
        cw_words_add(command, files->pdata[i], NULL);
        cw_ninja_add(plan->ninja, CW_STEP_SHARED, object, command, NULL, "");
        g_ptr_array_remove_index(command, command->len - 1);
        g_ptr_array_add(plan->outputs, object);
    }
    return TRUE;
}

static void add_libraries(GPtrArray *command, const CwRecipe *recipe, CwLanguage language)
{
    add_user_flags(command, recipe->libs, language);
    for (guint i = 0; i < recipe->library_path->len; i++)
        cw_words_add(command, "-Xlinker", "-rpath-link", "-Xlinker", recipe->library_path->pdata[i],
                     NULL);

    /* Symbols are bound before workers are forked, and never in the middle of a case. */
    cw_words_add(command, "-lm", "-Wl,-z,now", NULL);
}

static void add_link(Plan *plan)
{
    const CwTarget *target = plan->recipe->target;
    CwLanguage language = cw_compiler_link_language(plan->recipe->codec);
    g_autoptr(GPtrArray) command = start_command(plan->recipe, language);
    char *product = g_strdup_printf("%s/product", plan->place);

    add_user_flags(command, plan->recipe->cflags, language);
    cw_words_add(command, "-fno-lto", is_clang(command) ? "-Qunused-arguments" : NULL, NULL);
    cw_words_add_all(command, plan->outputs);

    /* Types are linked too, which spares their reader each architecture's relocations. */
    if (plan->product == CW_PRODUCT_TYPES) {
        cw_words_add(command, "-shared", "-nostdlib", NULL);
    } else {
        cw_words_add_list(command, language == CW_LANGUAGE_CPP ? target->cpp_link_args
                                                               : target->c_link_args);
        add_libraries(command, plan->recipe, language);
    }
    cw_ninja_add(plan->ninja, CW_STEP_LINK, product, command, plan->outputs, plan->stamp);
    g_ptr_array_add(plan->outputs, product);
}

GPtrArray *cw_plan_add(CwNinja *ninja, const CwRecipe *recipe, CwProduct product, GError **error)
{
    g_autofree char *place = g_path_get_basename(recipe->folder);
    g_autofree char *stamp = make_stamp(recipe);
    g_autofree char *runner_folder = cw_data_path("targets/runner");
    g_autoptr(GPtrArray) outputs = cw_words_new();
    Plan plan = { ninja, recipe, product, place, stamp, runner_folder, outputs };

    add_sources(&plan);
    if (product == CW_PRODUCT_RUNNER && !add_runner(&plan, error))
        return NULL;
    add_link(&plan);
    return g_steal_pointer(&outputs);
}
