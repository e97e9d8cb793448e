#include "finding/result.h"

#include "finding/union.h"
#include "support/test.h"

static CwFinding *add(CwResult *result, const char *field, CwSeverity severity)
{
    CwFinding *finding = cw_finding_new(CW_KIND_SIZE, "status", field);

    finding->severity = severity;
    g_ptr_array_add(result->findings, finding);
    return finding;
}

START_TEST(an_error_outranks_a_problem_which_outranks_a_pass)
{
    g_autoptr(CwResult) result = cw_result_new("check");
    CwFinding *finding = add(result, "id", CW_SEVERITY_WARNING);

    ck_assert_int_eq(cw_result_verdict(result), CW_VERDICT_PASS);
    result->counts.skipped = 1;
    ck_assert_int_eq(cw_result_verdict(result), CW_VERDICT_INCOMPLETE);
    result->strict = TRUE;
    ck_assert_int_eq(cw_result_verdict(result), CW_VERDICT_FAIL);
    finding->accepted = g_strdup("intended");
    ck_assert_int_eq(cw_result_verdict(result), CW_VERDICT_INCOMPLETE);
    g_ptr_array_add(result->stale, g_strdup("an entry"));
    ck_assert_int_eq(cw_result_verdict(result), CW_VERDICT_FAIL);
}
END_TEST

START_TEST(the_worst_come_first_and_keep_their_order)
{
    g_autoptr(CwResult) result = cw_result_new("diff");

    add(result, "e", CW_SEVERITY_ERROR)->accepted = g_strdup("intended");
    add(result, "d", CW_SEVERITY_WARNING);
    add(result, "c", CW_SEVERITY_ERROR)->brief = TRUE;
    add(result, "a", CW_SEVERITY_ERROR);
    add(result, "b", CW_SEVERITY_ERROR);
    cw_result_finish(result);
    for (guint i = 0; i < result->findings->len; i++)
        ck_assert_int_eq(((const CwFinding *)result->findings->pdata[i])->field[0], 'a' + (int)i);
}
END_TEST

START_TEST(an_excerpt_stays_near_its_field)
{
    static const guint8 wire[1000];
    g_autoptr(CwFinding) finding = cw_finding_new(CW_KIND_VALUE, "job", "environment");
    CwGroup *group = cw_finding_add_group(finding);

    group->located = TRUE;
    group->offset = 100;
    group->size = 800;
    cw_group_set_excerpt(group, wire, sizeof wire, 4);
    ck_assert_uint_eq(group->excerpt_offset, 96);
    ck_assert_uint_eq(g_bytes_get_size(group->excerpt), 36);
    group->offset = 2000;
    cw_group_set_excerpt(group, wire, sizeof wire, 4);
    ck_assert_uint_eq(g_bytes_get_size(group->excerpt), 4);
}
END_TEST

static CwFinding *narrow_on(const char *target, gsize size)
{
    CwFinding *finding = cw_finding_new(CW_KIND_SIZE, "status", "uptime");
    CwGroup *group = cw_finding_add_group(finding);

    group->size = size;
    cw_targets_add(&group->targets, target);
    cw_targets_add(&finding->targets, target);
    finding->summary = g_strdup_printf("is %zu bytes on %s, unlike armhf-time64", size, target);
    return finding;
}

START_TEST(a_united_summary_names_every_target)
{
    g_autoptr(CwFinding) finding = narrow_on("armhf", 4);
    g_autoptr(CwFinding) alike = narrow_on("mips", 4);
    g_autoptr(CwFinding) other = narrow_on("m68k", 2);

    cw_finding_unite(finding, alike);
    cw_finding_unite(finding, other);
    ck_assert_str_eq(finding->summary,
                     "is 4 bytes on armhf, mips, unlike armhf-time64; also wrong on m68k");
    ck_assert_uint_eq(finding->groups->len, 2);
    ck_assert_uint_eq(g_strv_length(finding->targets), 3);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_test(tests, an_error_outranks_a_problem_which_outranks_a_pass);
    tcase_add_test(tests, the_worst_come_first_and_keep_their_order);
    tcase_add_test(tests, an_excerpt_stays_near_its_field);
    tcase_add_test(tests, a_united_summary_names_every_target);
}
