#include "base/codec.h"

CwCodec *cw_codec_new(const char *directory)
{
    CwCodec *codec = g_new0(CwCodec, 1);

    codec->directory = g_canonicalize_filename(directory, NULL);
    codec->sources = g_ptr_array_new_with_free_func(g_free);
    codec->include = g_ptr_array_new_with_free_func(g_free);
    codec->cflags = g_ptr_array_new_with_free_func(g_free);
    codec->libs = g_ptr_array_new_with_free_func(g_free);
    codec->pkg_config = g_ptr_array_new_with_free_func(g_free);
    codec->packages = g_ptr_array_new_with_free_func(g_free);
    codec->source_packages = g_ptr_array_new_with_free_func(g_free);
    codec->environment = g_ptr_array_new_with_free_func(g_free);
    return codec;
}

void cw_codec_free(CwCodec *codec)
{
    if (codec == NULL)
        return;
    g_free(codec->directory);
    g_ptr_array_unref(codec->sources);
    g_ptr_array_unref(codec->include);
    g_ptr_array_unref(codec->cflags);
    g_ptr_array_unref(codec->libs);
    g_ptr_array_unref(codec->pkg_config);
    g_ptr_array_unref(codec->packages);
    g_ptr_array_unref(codec->source_packages);
    g_ptr_array_unref(codec->environment);
    g_free(codec->build);
    g_free(codec->runners);
    g_free(codec);
}
