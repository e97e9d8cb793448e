#include "report/report.h"

#include "report/annotation.h"
#include "report/json.h"
#include "support/test.h"

#include <libxml/parser.h>

#define HOSTILE                                                                                  \
    "\n::error::x "                                                                              \
    "##[error]\033[2J\r\x01\xff\xe2\x80\xae</pre><script>alert(1)</script>\"'&]]>\n```\n# SKIP " \
    "[a](b)"

static void add_group(CwFinding *finding, const char *target, const char *wire, gsize size)
{
    CwGroup *group = cw_finding_add_group(finding);

    cw_targets_add(&group->targets, target);
    group->located = TRUE;
    group->offset = 2;
    group->size = size;
    cw_group_set_excerpt(group, (const guint8 *)wire, size + 3, 8);
    cw_group_add_span(group, finding->message, 0, 2);
}

static CwFinding *add_finding(CwResult *result, const char *message, const char *text)
{
    CwFinding *finding = cw_finding_new(CW_KIND_SIZE, message, "uptime");

    cw_targets_add(&finding->targets, "armhf");
    cw_finding_set_cause(finding, "struct status.uptime");
    for (const CwJsonMember *member = cw_json_finding_texts; text && member->key; member++) {
        char **slot = G_STRUCT_MEMBER_P(finding, member->offset);

        g_free(*slot);
        *slot = g_strdup(text);
    }
    add_group(finding, "x86_64", "\0\7\0\0\1\2\x10", 4);
    add_group(finding, "armhf", "\0\7\1\2\x10", 2);
    g_ptr_array_add(result->findings, finding);
    return finding;
}

static CwResult *new_result(const char *target)
{
    CwResult *result = cw_result_new("check");

    cw_result_set_targets(result, (const char *const[]){ "x86_64", target, NULL }, "x86_64");
    cw_result_mark_pair(result, 0, 0, CW_PAIR_AGREES);
    cw_result_mark_pair(result, 0, 1, CW_PAIR_FAILS);
    cw_result_mark_pair(result, 1, 0, CW_PAIR_WARNS);
    result->counts.generated = 1200;
    return result;
}

static CwResult *hostile_result(void)
{
    CwResult *result = new_result("::" HOSTILE);

    g_clear_pointer(&add_finding(result, HOSTILE, "::" HOSTILE)->accepted, g_free);
    add_finding(result, "::" HOSTILE, HOSTILE);
    cw_result_add_problem(result, HOSTILE);
    cw_result_add_note(result, HOSTILE);
    g_ptr_array_add(result->stale, g_strdup(HOSTILE));

    CwCoverage *coverage = cw_result_add_coverage(result, "::" HOSTILE);

    coverage->cases = 1;
    cw_coverage_add_field(coverage, HOSTILE, CW_FIELD_NOT_COVERED, HOSTILE, HOSTILE);
    return result;
}

static char *render(const CwResult *result, CwFormat format)
{
    GString *out = g_string_new(NULL);

    cw_report_write(out, result, format, &(CwStyle){ 0 });
    return g_string_free(out, FALSE);
}

static gboolean has_line(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

START_TEST(a_cause_is_shown_once)
{
    g_autoptr(CwResult) result = new_result("armhf");
    CwFinding *finding = add_finding(result, "status", NULL);

    finding->file = g_strdup("proto.h");
    finding->line = 14;
    finding->source = g_strdup("\tlong uptime;");
    finding->summary = g_strdup("is 4 bytes on x86_64 but 2 bytes on armhf");
    finding->example = g_strdup("uptime = 0x0102");
    finding->hint = g_strdup("give it a fixed width");
    add_finding(result, "job", NULL);

    g_autofree char *text = render(result, CW_FORMAT_TEXT);

    ck_assert_str_eq(
        text, "proto.h:14: error: status.uptime is 4 bytes on x86_64 but 2 bytes on armhf [size]\n"
              "   14 |     long uptime;\n"
              "  uptime = 0x0102\n"
              "    x86_64  00 07 [00 00 01 02] 10\n"
              "    armhf   00 07 [01 02] 10\n"
              "  also in: job.uptime\n"
              "  hint: give it a fixed width\n\n"
              "sender \\ receiver  x86_64  armhf\n"
              "x86_64             ok      FAIL\n"
              "armhf              warn    -\n"
              "\"-\" is not covered\n\n"
              "checked: 1,200 generated values on 2 targets\n"
              "fail: 1 error\n");
}
END_TEST

START_TEST(coverage_of_many_messages_stays_short)
{
    g_autoptr(CwResult) result = new_result("armhf");
    g_autoptr(GString) full = g_string_new(NULL);

    for (int i = 0; i < 170; i++) {
        g_autofree char *name = g_strdup_printf("message%d", i);
        CwCoverage *coverage = cw_result_add_coverage(result, name);

        coverage->cases = 1;
        cw_coverage_add_field(coverage, "data", CW_FIELD_NOT_COVERED, "it is opaque", name);
    }

    g_autofree char *text = render(result, CW_FORMAT_TEXT);

    cw_report_write(full, result, CW_FORMAT_TEXT, &(CwStyle){ .full = TRUE });
    ck_assert_uint_lt(strlen(text), 800);
    ck_assert_ptr_nonnull(strstr(text, "and 165 more"));
    ck_assert_ptr_nonnull(strstr(full->str, "message169.data: it is opaque"));
}
END_TEST

START_TEST(hostile_text_stays_text)
{
    g_autoptr(CwResult) result = hostile_result();
    g_autofree char *text = render(result, (CwFormat)_i);

    ck_assert(g_utf8_validate(text, -1, NULL));
    ck_assert_ptr_null(strpbrk(text, "\033\r\x01"));
    ck_assert_ptr_null(strstr(text, "##["));
    ck_assert(!has_line(text, "^\\s*::"));
    if (_i == CW_FORMAT_HTML || _i == CW_FORMAT_JUNIT)
        ck_assert_ptr_null(strstr(text, "<script>alert"));
    if (_i == CW_FORMAT_TAP)
        ck_assert(
            !has_line(text, "^(?!TAP version 13$|1\\.\\.\\d+$|# |(not )?ok \\d+ - [^#\n]*$)."));
    if (_i == CW_FORMAT_JUNIT) {
        xmlDoc *document = xmlReadMemory(text, (int)strlen(text), NULL, NULL, XML_PARSE_NONET);

        ck_assert_ptr_nonnull(document);
        xmlFreeDoc(document);
    }
}
END_TEST

START_TEST(markdown_keeps_hostile_text_inside_fences)
{
    g_autoptr(CwResult) result = hostile_result();
    g_autofree char *text = render(result, CW_FORMAT_MARKDOWN);
    g_autoptr(GRegex) block =
        g_regex_new("^(`{3,})text\n.*?^ *\\1`*$", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *outside = g_regex_replace_literal(block, text, -1, 0, "", 0, NULL);

    ck_assert_msg(!has_line(outside, "<|(?<!\\\\)[][`]"), "%s", outside);
}
END_TEST

START_TEST(an_annotation_is_one_line)
{
    g_autoptr(CwResult) result = hostile_result();
    g_autoptr(GString) lines = g_string_new(NULL);

    cw_annotations_write(lines, result);
    ck_assert(has_line(lines->str, "\\A::error file=[^,:]*,line=1,title=[^,:]*::.*\n::notice "
                                   ".*\n::error .*\n::error .*\n\\z"));
}
END_TEST

START_TEST(json_reads_back_the_same)
{
    g_autoptr(CwResult) result = hostile_result();
    g_autofree char *first = render(result, CW_FORMAT_JSON);
    g_autoptr(CwResult) again = cw_json_parse("r.json", first, strlen(first), NULL);
    g_autofree char *second = render(again, CW_FORMAT_JSON);

    ck_assert(g_str_equal(first, second));
    for (gsize length = 0; length + 2 < strlen(first); length += 97)
        ck_assert_ptr_null(cw_json_parse("r.json", first, length, NULL));
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_test(tests, a_cause_is_shown_once);
    tcase_add_test(tests, coverage_of_many_messages_stays_short);
    tcase_add_loop_test(tests, hostile_text_stays_text, CW_FORMAT_TEXT, CW_FORMAT_TAP + 1);
    tcase_add_test(tests, markdown_keeps_hostile_text_inside_fences);
    tcase_add_test(tests, an_annotation_is_one_line);
    tcase_add_test(tests, json_reads_back_the_same);
}
