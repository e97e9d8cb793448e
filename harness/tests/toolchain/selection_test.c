#include "base/words.h"
#include "support/test.h"
#include "toolchain/selection.h"

#include <string.h>

static const struct {
    const char *list, *reference, *package, *expected;
} choices[] = {
    { NULL, NULL, NULL, "x86_64 i686 armhf armhf-time64 s390x mips /" },
    { "m68k, armhf,armhf", NULL, NULL, "x86_64 armhf m68k /" },
    { "armhf,m68k", NULL, NULL, "x86_64 armhf m68k /" },
    { "x86_64", "s390x", NULL, "s390x x86_64 /" },
    { NULL, NULL, "libz-dev", "x86_64 i686 armhf s390x /armhf-time64 mips" },
    { "all", NULL, "libz-dev",
      "x86_64 i686 armhf aarch64 ppc64le s390x /armhf-time64 ppc ppc64 mips riscv64 sparc64 m68k" },
    { "all,mips", NULL, "libz-dev", "Debian has no build of libz-dev for mips" },
    { "arm", NULL, NULL, "'arm' is neither a target nor a cross file" },
    { ",", NULL, NULL, "the list of targets is empty" },
};

static char *describe(const CwSelection *selection)
{
    g_autofree char *left_out = cw_words_join(selection->left_out, " ");
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < selection->targets->len; i++)
        g_string_append_printf(text, "%s ", ((const CwTarget *)selection->targets->pdata[i])->name);
    g_string_append_printf(text, "/%s", left_out);
    return g_string_free(text, FALSE);
}

START_TEST(selects_in_a_fixed_order)
{
    g_autoptr(GPtrArray) names = cw_words_new();
    g_autoptr(CwCodec) codec = cw_codec_new(".");
    g_autoptr(GError) error = NULL;

    cw_words_add(names, choices[_i].list, NULL);
    cw_words_add(codec->packages, choices[_i].package, NULL);

    g_autoptr(CwSelection) selection =
        cw_selection_new(names, choices[_i].reference, codec, &error);
    g_autofree char *found = selection != NULL
                                 ? describe(selection)
                                 : g_strndup(error->message, strcspn(error->message, "\n"));
    ck_assert_str_eq(found, choices[_i].expected);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, selects_in_a_fixed_order, 0, G_N_ELEMENTS(choices));
}
