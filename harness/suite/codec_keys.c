#include "suite/codec_keys.h"

#include "suite/lists.h"

static gboolean read_environment(CwYaml *node, GPtrArray *list, GError **error)
{
    gboolean is_mapping = node && node->type == CW_YAML_MAPPING;
    guint count = is_mapping ? node->items->len : cw_yaml_count(node);

    for (guint i = 0; i < count; i++) {
        const CwYaml *item = is_mapping ? node->items->pdata[i] : cw_yaml_item(node, i);
        const char *text = "";

        if (!cw_yaml_text(item, "environment", &text, error))
            return FALSE;
        if (is_mapping) {
            const CwYaml *name = node->keys->pdata[i];

            g_ptr_array_add(list, g_strconcat(name->text, "=", text, NULL));
        } else if (strchr(text, '=')) {
            g_ptr_array_add(list, g_strdup(text));
        } else {
            return cw_yaml_fail_value(item, "environment", "is not NAME=VALUE", error);
        }
    }
    return TRUE;
}

static gboolean copy_text(const CwYaml *mapping, const char *key, char **copy, GError **error)
{
    const char *text = NULL;

    if (!cw_yaml_text(cw_yaml_get(mapping, key), key, &text, error))
        return FALSE;
    *copy = g_strdup(text);
    return TRUE;
}

gboolean cw_codec_keys_read(const CwYaml *node, CwCodec *codec, GError **error)
{
    static const char *const keys[] = {
        "sources",     "include",  "cflags", "libs",    "pkg-config", "packages", "source-packages",
        "environment", "compiler", "build",  "runners", "isolate",    NULL,
    };
    static const char *const compilers[] = { "gcc", "clang", NULL };
    guint compiler = 0;

    if (!cw_yaml_mapping(node, "codec", keys, error) ||
        !cw_yaml_choice(cw_yaml_get(node, "compiler"), "compiler", compilers, &compiler, error))
        return FALSE;
    codec->compiler = compiler == 0 ? CW_COMPILER_GCC : CW_COMPILER_CLANG;
    return cw_lists_files(node, "sources", codec->directory, codec->sources, NULL, error) &&
           cw_lists_files(node, "include", codec->directory, codec->include, NULL, error) &&
           cw_lists_words(node, "cflags", codec->cflags, error) &&
           cw_lists_words(node, "libs", codec->libs, error) &&
           cw_lists_words(node, "pkg-config", codec->pkg_config, error) &&
           cw_lists_words(node, "packages", codec->packages, error) &&
           cw_lists_words(node, "source-packages", codec->source_packages, error) &&
           read_environment(cw_yaml_get(node, "environment"), codec->environment, error) &&
           copy_text(node, "build", &codec->build, error) &&
           copy_text(node, "runners", &codec->runners, error) &&
           cw_yaml_boolean(cw_yaml_get(node, "isolate"), "isolate", &codec->isolate, error);
}
