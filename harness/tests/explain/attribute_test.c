/* Runs the cases' codecs in this process, so that the sanitizers see all of the attribution. */
#include "engine/engine.h"
#include "support/test.h"

static const struct {
    const char *source, *message, *field;
    CwKind kind;
} faults[] = {
    { "mechanisms/conversions.c", "guarded", "lease", CW_KIND_BYTE_ORDER },
    { "mechanisms/layouts.c", "read_narrow_summed", "inodes", CW_KIND_SIZE },
    { "mechanisms/sums.c", "heap_leak", "name", CW_KIND_UNINITIALISED },
    { "mechanisms/idioms.c", "percent", "level", CW_KIND_SIGNEDNESS },
    { "mechanisms/wide.c", "wide", "cut", CW_KIND_RANGE },
    { "mechanisms/portable.c", "scaled", "ratio", CW_KIND_RANGE },
    { "shapes/shapes.c", "ragged", "deep", CW_KIND_BYTE_ORDER },
    { "faults/misaligned-load/codec.c", "gossip", "epoch", CW_KIND_CRASH },
    { "faults/long-double-format/codec.c", "reduction", "total", CW_KIND_FLOAT_FORMAT },
};

START_TEST(a_fault_is_named_and_put_into_words)
{
    g_autofree char *path = g_build_filename(g_getenv("CROSSWIRE_SOURCE"), "harness/tests/cases",
                                             faults[_i].source, NULL);
    g_autoptr(CwSuite) suite = cw_suite_from_sources((const char *[]){ path, NULL }, NULL);
    gboolean named = FALSE;

    g_ptr_array_add(suite->targets, g_strdup("armhf,mips"));
    g_ptr_array_add(suite->codec->cflags, g_strdup("-DFAULTY"));

    g_autoptr(CwResult) result =
        cw_engine_check(&(CwJob){ .suite = suite, .rerun = "crosswire check" });
    for (guint i = 0; i < result->findings->len; i++) {
        const CwFinding *finding = result->findings->pdata[i];

        ck_assert(finding->summary && finding->effect && finding->hint && finding->rerun);
        ck_assert(finding->file && finding->line > 0 && finding->groups->len > 0);
        named |= finding->kind == faults[_i].kind &&
                 g_str_equal(finding->message, faults[_i].message) &&
                 g_str_equal(finding->field, faults[_i].field);
    }
    ck_assert_uint_eq(result->problems->len, 0);
    ck_assert_msg(named, "%s.%s is not named", faults[_i].message, faults[_i].field);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_fault_is_named_and_put_into_words, 0, G_N_ELEMENTS(faults));
}
