#include "toolchain/apt.h"

#include "base/error.h"
#include "base/words.h"
#include "toolchain/cache.h"
#include "toolchain/tool.h"

#include <glob.h>
#include <string.h>

struct CwApt {
    char *arch;
    char *folder;
    CwLock lock;
};

/*
 * Declared as installed. The C library must be the cross toolchain's, to match
 * its loader, and a codec runs none of these programs.
 */
static const char *const provided[] = {
    "libc6",
    "libc6-dev",
    "libc-dev",
    "libgcc-s1",
    "gcc",
    "g++",
    "gfortran",
    "gfortran-12",
    "perl",
    "perl-base",
    "python3",
    "dpkg",
    "debconf",
    "adduser",
    "ucf",
    "pkgconf",
    "pkg-config",
    "openssh-client",
    "init-system-helpers",
};

static gboolean write_file(const CwApt *apt, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(apt->folder, name, NULL);

    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

static gboolean write_status(const CwApt *apt, GError **error)
{
    g_autoptr(GString) text = g_string_new("Package: crosswire-toolchain\n"
                                           "Status: install ok installed\n"
                                           "Version: 1\n"
                                           "Architecture: all\n"
                                           "Provides:");

    for (size_t i = 0; i < G_N_ELEMENTS(provided); i++)
        g_string_append_printf(text, "%s %s (= 99:0)", i > 0 ? "," : "", provided[i]);
    g_string_append(text, ", python3:any (= 99:0), perl:any (= 99:0)\n");
    return write_file(apt, "status", text->str, error);
}

/* The hooks are the machine's, and would act on its own lists and archives. */
static gboolean write_configuration(const CwApt *apt, GError **error)
{
    g_autofree char *text = g_strdup_printf("#clear APT::Update;\n"
                                            "#clear APT::Architectures;\n"
                                            "#clear Acquire::IndexTargets::deb::DEP-11;\n"
                                            "#clear Acquire::IndexTargets::deb::Contents-deb;\n"
                                            "Acquire::Languages \"none\";\n"
                                            "Acquire::Retries \"1\";\n"
                                            "APT::Install-Recommends \"false\";\n"
                                            "APT::Sandbox::User \"%s\";\n"
                                            "Debug::NoLocking \"true\";\n",
                                            g_get_user_name());

    return write_file(apt, "apt.conf", text, error);
}

/* The files that list the machine's sources, then the folder of its package lists. */
static gpointer find_machine_files(gpointer unused G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) command = cw_words_new();
    GPtrArray *files = cw_words_new();
    g_auto(GStrv) places = NULL;
    int count = 0;

    cw_words_add(command, "apt-config", "shell", "a", "Dir::Etc::sourcelist/f", "b",
                 "Dir::Etc::sourceparts/d", "c", "Dir::State::lists/d", NULL);

    g_autofree char *output = cw_tool_run(command, NULL, NULL, NULL);
    if (output == NULL || !g_shell_parse_argv(output, &count, &places, NULL) || count != 3)
        return files;

    g_autofree char *pattern = g_strconcat(strchr(places[1], '=') + 1, "*.{list,sources}", NULL);
    glob_t parts;
    cw_words_add(files, strchr(places[0], '=') + 1, NULL);
    if (glob(pattern, GLOB_BRACE, NULL, &parts) == 0)
        cw_words_add_list(files, parts.gl_pathv);
    globfree(&parts);
    cw_words_add(files, strchr(places[2], '=') + 1, NULL);
    return files;
}

static const GPtrArray *machine_files(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, find_machine_files, NULL);
}

char *cw_apt_machine_state(void)
{
    const GPtrArray *files = machine_files();
    g_autoptr(GChecksum) key = cw_cache_key_new();

    for (guint i = 0; i < files->len; i++)
        cw_cache_key_add_file(key, files->pdata[i]);
    return cw_cache_key_name(key);
}

/* Few machines list deb-src entries, so each of their deb entries is copied as one. */
static gboolean write_source_entries(const CwApt *apt, GError **error)
{
    const GPtrArray *files = machine_files();
    g_autoptr(GRegex) type =
        g_regex_new("^(\\s*deb(?=\\s)|(Types:).*)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) stanzas = g_string_new(NULL);

    for (guint i = 0; i < files->len; i++) {
        g_autofree char *text = NULL;

        if (!g_file_get_contents(files->pdata[i], &text, NULL, NULL))
            continue;

        g_autofree char *changed = g_regex_replace(type, text, -1, 0, "\\2 deb-src", 0, NULL);
        g_string_append_printf(g_str_has_suffix(files->pdata[i], ".sources") ? stanzas : lines,
                               "%s\n\n", changed);
    }
    return write_file(apt, "parts/machine.list", lines->str, error) &&
           write_file(apt, "parts/machine.sources", stanzas->str, error);
}

CwApt *cw_apt_open(const char *arch, GError **error)
{
    static const char *const folders[] = { "lists/partial", "archives/partial", "parts" };
    g_autoptr(CwApt) apt = g_new0(CwApt, 1);

    apt->lock = -1;
    apt->arch = g_strdup(arch);
    apt->folder = cw_cache_folder("apt", arch != NULL ? arch : "source", error);
    if (apt->folder == NULL)
        return NULL;
    apt->lock = cw_cache_lock(apt->folder, error);
    if (apt->lock < 0)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(apt->folder, folders[i], NULL);

        g_mkdir_with_parents(path, 0700);
    }
    if (!write_status(apt, error) || !write_configuration(apt, error) ||
        (arch == NULL && !write_source_entries(apt, error)))
        return NULL;
    return g_steal_pointer(&apt);
}

void cw_apt_free(CwApt *apt)
{
    if (apt->lock >= 0)
        cw_cache_unlock(apt->lock);
    g_free(apt->arch);
    g_free(apt->folder);
    g_free(apt);
}

/* `action` is apt-get's command with its options, and `operands` may be NULL. */
static char *run_apt(const CwApt *apt, const char *action, const GPtrArray *operands,
                     const char *directory, GError **error)
{
    g_autoptr(GPtrArray) command = cw_words_new();
    g_autoptr(GPtrArray) settings = cw_words_new();
    g_auto(GStrv) action_words = g_strsplit(action, " ", -1);

    cw_words_add(settings, "LC_ALL=C", NULL);
    cw_words_add(command, "apt-get", "-qq", NULL);
    cw_words_add_printf(command, "--config-file=%s/apt.conf", apt->folder);
    cw_words_add_printf(command, "-oDir::State=%s", apt->folder);
    cw_words_add_printf(command, "-oDir::State::status=%s/status", apt->folder);
    cw_words_add_printf(command, "-oDir::State::lists=%s/lists", apt->folder);
    cw_words_add_printf(command, "-oDir::Cache=%s", apt->folder);
    cw_words_add(command, "-oDir::Cache::archives=archives", "-oDir::Cache::pkgcache=pkgcache.bin",
                 "-oDir::Cache::srcpkgcache=", NULL);
    if (apt->arch != NULL) {
        cw_words_add_printf(command, "-oAPT::Architecture=%s", apt->arch);
        cw_words_add_printf(command, "-oAPT::Architectures=%s", apt->arch);
    } else {
        cw_words_add(command, "-oDir::Etc::sourcelist=/dev/null", NULL);
        cw_words_add_printf(command, "-oDir::Etc::sourceparts=%s/parts", apt->folder);
    }
    cw_words_add_list(command, action_words);
    if (operands != NULL) {
        cw_words_add(command, "--", NULL);
        cw_words_add_all(command, operands);
    }
    return cw_tool_run(command, directory, settings, error);
}

static GPtrArray *match_versions(const char *output, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *versions = cw_words_new();

    for (g_regex_match(regex, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(versions, g_match_info_expand_references(match, "\\1=\\2", NULL));
    return versions;
}

GPtrArray *cw_apt_resolve(CwApt *apt, const GPtrArray *packages, GError **error)
{
    /* One source that cannot be reached fails the update, though the packages are in another. */
    g_free(run_apt(apt, "update", NULL, NULL, NULL));

    g_autofree char *output =
        run_apt(apt, apt->arch != NULL ? "install --simulate" : "source --only-source --print-uris",
                packages, apt->folder, error);
    if (output == NULL)
        return NULL;
    return match_versions(output, apt->arch != NULL ? "^Inst (\\S+) \\((\\S+) "
                                                    : "^'\\S+' ([^_ ]+)_(\\S+)\\.dsc ");
}

gboolean cw_apt_download(CwApt *apt, const GPtrArray *versions, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) operands = cw_words_new();

    /* The version in a source package's file name lacks its epoch, so apt cannot match it. */
    for (guint i = 0; i < versions->len; i++) {
        const char *version = versions->pdata[i];

        g_ptr_array_add(operands, g_strndup(version, strcspn(version, apt->arch ? "" : "=")));
    }

    g_autofree char *output =
        run_apt(apt, apt->arch != NULL ? "download" : "source --only-source --download-only",
                operands, folder, error);
    return output != NULL;
}
