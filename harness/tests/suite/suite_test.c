#include "suite/suite.h"

#include "suite/document.h"
#include "support/test.h"

static CwSuite *read_suite(const char *text, GError **error)
{
    g_autofree char *folder =
        g_build_filename(g_getenv("CROSSWIRE_SOURCE"), "harness/tests/cases/project", NULL);
    g_autoptr(CwSuite) suite = cw_suite_new(folder);
    g_autoptr(CwYaml) document = cw_document_parse("s.yaml", text, strlen(text), error);

    return document && cw_suite_read(suite, document, error) ? g_steal_pointer(&suite) : NULL;
}

START_TEST(every_key_is_read)
{
    g_autoptr(CwSuite) suite = read_suite(
        "codec: {sources: ['*.c', proto.c], cflags: -DA -D'B=1 2', environment: {A: b}, compiler: "
        "clang}\n"
        "targets: armhf\nreference: s390x\nwire: native\ntimeout: 9\nvectors: [none/*.yaml]\n"
        "traffic:\n"
        "- {tcp: [7000, 60001-60100], length: {size: 4, order: little, add: -4}, id: {offset: 4, "
        "size: 2}, ignore: [0x10]}\n"
        "- {udp: 53, delimiter: \"\\r\\n\"}\n",
        NULL);
    const CwTraffic *first = suite->traffic->pdata[0];
    const CwTraffic *second = suite->traffic->pdata[1];

    ck_assert_uint_eq(suite->codec->sources->len, 2);
    ck_assert_str_eq(suite->codec->cflags->pdata[1], "-DB=1 2");
    ck_assert_str_eq(suite->codec->environment->pdata[0], "A=b");
    ck_assert_int_eq(suite->codec->compiler, CW_COMPILER_CLANG);
    ck_assert_str_eq(suite->targets->pdata[0], "armhf");
    ck_assert_str_eq(suite->reference, "s390x");
    ck_assert(suite->native_wire && suite->timeout == 9);
    ck_assert_uint_eq(suite->unmatched->len, 1);
    ck_assert(g_str_has_suffix(suite->recorded, "/none/recorded.yaml"));
    ck_assert(cw_traffic_matches(first, CW_TRANSPORT_TCP, 1, 60100) &&
              !cw_traffic_matches(first, CW_TRANSPORT_TCP, 1, 60101));
    ck_assert(first->length.little_endian && first->length_add == -4 && first->id.offset == 4);
    ck_assert(cw_traffic_ignores(first, 16));
    ck_assert_uint_eq(g_bytes_get_size(second->delimiter), 2);
}
END_TEST

static const struct {
    const char *line, *error;
} mistakes[] = {
    { "codec: {source: [proto.c]}", "did you mean 'sources'?" },
    { "codec: {sources: [missing.c]}", "no file matches 'missing.c'" },
    { "codec: {sources: ['**/*.c']}", "holds **" },
    { "codec: [proto.c]", "codec must be a mapping" },
    { "Targets: [armhf]", "did you mean 'targets'?" },
    { "targets: [s390]", "did you mean 's390x'?" },
    { "targets: armhf, s390x", "put a list in brackets" },
    { "format: 2", "reads format 1, not 2" },
    { "wire: nativ", "did you mean 'native'?" },
    { "traffic: {tcp: 70000}", "is not a port" },
    { "traffic: {tcp: 9-1}", "is not a port" },
    { "traffic: {length: {size: 9}}", "from 1 to 8" },
    { "traffic: {length: {offset: 4294967296, size: 1}}", "offset must be from 0" },
    { "traffic: {length: {size: 1, mask: 0x100}}", "from 1 to 255" },
    { "traffic: {id: {offset: 4}}", "id has no size" },
    { "traffic: {size: 8, frame: datagram}", "more than one way" },
    { "vectors: [*.yaml]", "quote text" },
};

START_TEST(a_mistake_gets_its_line_and_cause)
{
    g_autofree char *text = g_strconcat("# A comment.\n", mistakes[_i].line, "\n", NULL);
    g_autoptr(GError) error = NULL;

    ck_assert_ptr_null(read_suite(text, &error));
    ck_assert_msg(g_str_has_prefix(error->message, "s.yaml:2: ") &&
                      strstr(error->message, mistakes[_i].error),
                  "%s", error->message);
}
END_TEST

START_TEST(deep_nesting_is_refused)
{
    g_autofree char *text = g_strnfill(1000000, '[');
    g_autoptr(GError) error = NULL;

    ck_assert_ptr_null(read_suite(text, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "more than 128 levels"));
}
END_TEST

/* Each level holds the one before it once, which makes it deep, or twice, which makes it large. */
START_TEST(aliases_cannot_pass_the_limits)
{
    g_autoptr(GString) text = g_string_new("- &a0 [x]\n");
    g_autoptr(GError) error = NULL;

    for (int level = 1; level < 1000; level++)
        g_string_append_printf(text, "- &a%d [*a%d, *a%d]\n", level, level - 1, _i * (level - 1));
    ck_assert_ptr_null(read_suite(text->str, &error));
    ck_assert_ptr_nonnull(strstr(error->message, _i == 0 ? "levels deep" : "too large"));
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_test(tests, every_key_is_read);
    tcase_add_loop_test(tests, a_mistake_gets_its_line_and_cause, 0, G_N_ELEMENTS(mistakes));
    tcase_add_test(tests, deep_nesting_is_refused);
    tcase_add_loop_test(tests, aliases_cannot_pass_the_limits, 0, 2);
}
