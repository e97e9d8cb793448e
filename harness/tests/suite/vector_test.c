#include "suite/vector.h"

#include "suite/document.h"
#include "suite/fields.h"
#include "support/sample_message.h"
#include "support/test.h"
#include "value/address.h"

#include <math.h>

static GPtrArray *messages;

static const CwShape *root(void)
{
    return ((const CwMessage *)messages->pdata[0])->shape;
}

static GPtrArray *read_vectors(const char *text, GError **error)
{
    GPtrArray *vectors = g_ptr_array_new_with_free_func((GDestroyNotify)cw_vector_free);
    g_autoptr(CwYaml) document = cw_document_parse("v.yaml", text, strlen(text), error);

    if (document)
        cw_vectors_read(document, messages, 0, vectors, error);
    return vectors;
}

/* The same vector as people save and type it. */
static const char *const spellings[] = {
    "vectors:\n- message: sample\n  fields: {byte: 255, host: café, state: 5}\n  wire: "
    "\"00ff10\"\n",
    "\xef\xbb\xbf"
    "format: 1\r\nvectors:\r\n- message: sample\r\n  fields: {byte: 0xFF, host: café, state: "
    "STATE_BUSY}\r\n  wire: 00FF\u00a010\r\n",
    "---\nvectors:\n  message: sample\n  fields: {byte: '255', host: \"caf\\u00e9\", state: "
    "0b101}\n  wire: 00:ff:10\n---\n",
    "vectors:\n- message: sample\n  fields: {byte: 0o377, host: !hex 636166c3a9, state: +5}\n  "
    "wire: |\n    0x00 0xff  # two\n    1 0\n",
    "vectors:\n- message: sample\n  fields: {<<: {byte: 1, state: 5}, byte: 255u, host: café}\n  "
    "wire: [0x00, 0XFF, 10]\n",
    "vectors: [{message: sample, fields: {byte: 2_55, host: café, state: 05}, wire: "
    "'\\x00\\xff\\x10'}]",
};

START_TEST(spellings_give_one_vector)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) vectors = read_vectors(spellings[_i], &error);
    g_autoptr(GString) text = g_string_new(NULL);

    ck_assert_msg(!error, "%s", error ? error->message : "");

    const CwVector *vector = vectors->pdata[0];

    cw_fields_write(text, vector->value, root(), 0, 0);
    ck_assert_str_eq(text->str, "\n  byte: 255\n  state: STATE_BUSY\n  host: \"café\"\n");
    ck_assert_uint_eq(g_bytes_get_size(vector->wire), 3);
    ck_assert_mem_eq(g_bytes_get_data(vector->wire, NULL), "\x00\xff\x10", 3);
}
END_TEST

static const struct {
    const char *line, *error;
} mistakes[] = {
    { "fields: {byte: 256}", "byte: '256' does not fit in 8 bits" },
    { "fields: {byte: -1}", "does not fit" },
    { "fields: {small: 0x8000}", "write it as a negative number" },
    { "fields: {small: -32769}", "does not fit" },
    { "fields: {large: 18446744073709551616}", "does not fit in 64 bits" },
    { "fields: {letter: 256}", "does not fit" },
    { "fields: {byte: 010}", "could be octal or decimal" },
    { "fields: {byte: 1.5}", "is not a whole number" },
    { "fields: {byte: }", "cannot be null" },
    { "fields: {flag: 2}", "must be true or false" },
    { "fields: {ratio: 1e39}", "does not fit" },
    { "fields: {total: '1,5'}", "is not a number" },
    { "fields: {state: STATE_BUZY}", "did you mean 'STATE_BUSY'?" },
    { "fields: {ofset: 1}", "did you mean 'offset'?" },
    { "fields: {byte:1}", "put a space after the colon" },
    { "fields: {byte: 1, byte: 2}", "'byte' is given twice" },
    { "fields: {host: 12345678}", "8 bytes are given, but it holds 7" },
    { "fields: {host: \"a\\0b\"}", "cannot hold a NUL" },
    { "fields: {token: 0x00ff10}", "could be text or bytes" },
    { "fields: {token: !bytes 00}", "unknown tag" },
    { "fields: {ip: 10.0.0.256}", "is not an IPv4 address" },
    { "fields: {peer: 10.0.0.7}", "is not a socket address" },
    { "fields: {steps: [{pair: [1, 2, 3]}]}", "3 elements are given, but it holds 2" },
    { "fields: {ping: 1, pong: 2}", "members of one union" },
    { "wire: 0ff", "odd number of hex digits" },
    { "wire: 0x1 0x2", "odd number of hex digits" },
    { "wire: hello", "is not hex text" },
    { "wires: '00'", "did you mean 'wire'?" },
    { "\twire: '00'", "not valid YAML" },
};

START_TEST(a_mistake_gets_its_line_and_cause)
{
    g_autofree char *text =
        g_strconcat("vectors:\n- message: sample\n  ", mistakes[_i].line, "\n", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) vectors = read_vectors(text, &error);

    ck_assert_uint_eq(vectors->len, 0);
    ck_assert_msg(g_str_has_prefix(error->message, "v.yaml:3: ") &&
                      strstr(error->message, mistakes[_i].error),
                  "%s", error->message);
}
END_TEST

START_TEST(sound_vectors_survive_a_mistake)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) vectors = read_vectors(
        "vectors: [{message: smaple, wire: ''}, {message: sample, wire: '', reject: yes}]", &error);

    ck_assert_ptr_nonnull(strstr(error->message, "did you mean 'sample'?"));
    ck_assert_uint_eq(vectors->len, 1);
    ck_assert(((const CwVector *)vectors->pdata[0])->reject);
}
END_TEST

static CwValue *random_bytes(GRand *random, const CwShape *shape)
{
    static const char *const pieces[] = { "a", " ", "\"",   "\\", "\n",       "#",
                                          ":", "é", "\xff", "\t", "\xc2\x85", "~" };
    g_autoptr(GString) text = g_string_new(NULL);

    while (shape->extent == CW_FIXED && text->len < shape->length)
        g_string_append_c(text, (char)g_rand_int(random));
    for (int i = g_rand_int_range(random, 0, 4); shape->extent != CW_FIXED && i > 0; i--)
        g_string_append(text, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
    return cw_value_new_bytes(text->str, text->len);
}

static CwValue *random_number(GRand *random, const CwShape *shape)
{
    guint64 bits = (guint64)g_rand_int(random) << 32 | g_rand_int(random);
    guint shift = shape->flavour == CW_FLAVOUR_BOOL
                      ? 63
                      : (guint)g_rand_int_range(random, 64 - (int)shape->bits, 64);
    double real = ldexp(g_rand_double_range(random, -1, 1), g_rand_int_range(random, -140, 140));

    if (shape->kind == CW_SHAPE_REAL)
        return cw_value_new_real(shape->bits == 32 ? (float)real : real, 0);
    return cw_shape_integer(shape, 0,
                            shape->is_signed ? (guint64)((gint64)bits >> shift) : bits >> shift);
}

static CwValue *random_value(GRand *random, const CwShape *shape)
{
    if (shape->kind == CW_SHAPE_INTEGER || shape->kind == CW_SHAPE_REAL)
        return random_number(random, shape);
    if (shape->kind == CW_SHAPE_ADDRESS)
        return cw_address_parse(g_rand_boolean(random) ? "[2001:db8::1]:7000" : "10.0.0.7:1");
    if (cw_shape_can_be_null(shape) && g_rand_boolean(random))
        return cw_value_new(CW_VALUE_NULL);
    if (shape->kind == CW_SHAPE_BYTES)
        return random_bytes(random, shape);

    gsize length = shape->kind != CW_SHAPE_ARRAY ? shape->children->len
                   : shape->extent == CW_FIXED   ? shape->length
                                                 : g_rand_int(random) % 4;
    gsize live = g_rand_int(random) % MAX(length, 1);
    CwValue *list = cw_value_new_list(length);

    for (gsize i = 0; i < length; i++)
        list->items[i] = shape->kind == CW_SHAPE_UNION && i != live
                             ? cw_value_new(CW_VALUE_ABSENT)
                             : random_value(random, cw_shape_item(shape, i));
    return list;
}

START_TEST(any_value_reads_back_the_same)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < 2000; i++) {
        g_autoptr(CwValue) value = random_value(random, root());
        g_autoptr(GString) text = g_string_new("vectors:\n- message: sample\n  fields:");
        g_autoptr(GError) error = NULL;

        cw_fields_write(text, value, root(), 0, 2);

        g_autoptr(GPtrArray) vectors = read_vectors(text->str, &error);

        ck_assert_msg(!error && cw_value_equal(((const CwVector *)vectors->pdata[0])->value, value),
                      "%s%s", text->str, error ? error->message : "");
    }
}
END_TEST

void cw_test_register(TCase *tests)
{
    messages = cw_sample_messages();
    tcase_add_loop_test(tests, spellings_give_one_vector, 0, G_N_ELEMENTS(spellings));
    tcase_add_loop_test(tests, a_mistake_gets_its_line_and_cause, 0, G_N_ELEMENTS(mistakes));
    tcase_add_test(tests, sound_vectors_survive_a_mistake);
    tcase_add_test(tests, any_value_reads_back_the_same);
}
