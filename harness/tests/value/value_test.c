#include "support/test.h"
#include "value/address.h"
#include "value/value.h"

static CwValue *pair(CwValue *first, CwValue *second)
{
    CwValue *list = cw_value_new_list(2);

    list->items[0] = first;
    list->items[1] = second;
    return list;
}

START_TEST(a_change_shares_all_else_and_leaves_the_original)
{
    g_autoptr(CwValue) original =
        pair(pair(cw_value_new_integer(1), cw_value_new_integer(2)), cw_value_new_bytes("ab", 2));
    g_autoptr(CwValue) part = cw_value_new_integer(7);
    const CwPath path = { 2, { 0, 1 } };
    g_autoptr(CwValue) changed = cw_value_with(original, &path, part);

    ck_assert_uint_eq(cw_value_at(changed, &path)->bits, 7);
    ck_assert_uint_eq(cw_value_at(original, &path)->bits, 2);
    ck_assert_ptr_eq(changed->items[1], original->items[1]);
    ck_assert(!cw_value_equal(changed, original));
    ck_assert_ptr_null(cw_value_at(original, &(CwPath){ 2, { 0, 2 } }));
    ck_assert_ptr_null(cw_value_at(original, &(CwPath){ 2, { 1, 0 } }));
}
END_TEST

START_TEST(null_empty_and_zero_all_differ)
{
    g_autoptr(CwValue) null = cw_value_new(CW_VALUE_NULL);
    g_autoptr(CwValue) empty = cw_value_new_bytes("", 0);
    g_autoptr(CwValue) zero = cw_value_new_real(0.0, 0);
    g_autoptr(CwValue) negative_zero = cw_value_new_real(-0.0, 0);

    ck_assert(!cw_value_equal(null, empty));
    ck_assert(!cw_value_equal(zero, negative_zero));
}
END_TEST

static const char *const addresses[] = { "10.0.0.7:6818", "[2001:db8::1]:7000",
                                         "[fe80::1%2]:0", "unix:/run/a:b",
                                         "none",          "family 17" };

START_TEST(an_address_reads_back_as_it_was_written)
{
    g_autoptr(CwValue) address = cw_address_parse(addresses[_i]);
    g_autofree char *text = cw_address_format(address);

    ck_assert_str_eq(text, addresses[_i]);
}
END_TEST

static const char *const mistakes[] = { "",       "10.0.0.7", "10.0.0.7:65536", "10.0.0:1",
                                        "::1:80", "[::1:80",  "[::1%x]:1",      "family 70000" };

START_TEST(a_mistyped_address_is_refused)
{
    ck_assert_ptr_null(cw_address_parse(mistakes[_i]));
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_test(tests, a_change_shares_all_else_and_leaves_the_original);
    tcase_add_test(tests, null_empty_and_zero_all_differ);
    tcase_add_loop_test(tests, an_address_reads_back_as_it_was_written, 0, G_N_ELEMENTS(addresses));
    tcase_add_loop_test(tests, a_mistyped_address_is_refused, 0, G_N_ELEMENTS(mistakes));
}
