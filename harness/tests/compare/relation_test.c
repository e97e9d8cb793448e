#include "compare/difference.h"
#include "compare/relation.h"
#include "support/test.h"

#include <math.h>

static CwShape *leaf(CwShapeKind kind, guint bits)
{
    CwShape *shape = cw_shape_new(kind, NULL, 1);

    shape->bits = bits;
    shape->placements[0] = (CwPlacement){ .present = TRUE, .size = bits / 8 };
    return shape;
}

static const struct {
    guint64 left, right;
    guint bits;
    CwKind kind;
} numbers[] = {
    { 0x01020304, 0x04030201, 32, CW_KIND_BYTE_ORDER },
    { 0x0102030405060708, 0x0506070801020304, 64, CW_KIND_BYTE_ORDER },
    { 0x01020304, 0x0403, 32, CW_KIND_BYTE_ORDER },
    { 0xfffffffffffffffe, 0xfffffffe, 64, CW_KIND_SIGNEDNESS },
    { 0xff9c, 0x9c, 16, CW_KIND_SIGNEDNESS },
    { 0x0102030405060708, 0x05060708, 64, CW_KIND_RANGE },
    { 0x0102030405060708, 0xffffffff, 64, CW_KIND_RANGE },
    { 0x03, 0xc0, 8, CW_KIND_BIT_ORDER },
    { 95, 122, 32, CW_KIND_VALUE },
};

START_TEST(two_numbers_are_related_in_either_order)
{
    g_autoptr(CwShape) shape = leaf(CW_SHAPE_INTEGER, numbers[_i].bits);
    g_autoptr(CwValue) left = cw_value_new_integer(numbers[_i].left);
    g_autoptr(CwValue) right = cw_value_new_integer(numbers[_i].right);

    ck_assert_int_eq(cw_relation_kind(cw_relate_values(shape, left, right)), numbers[_i].kind);
    ck_assert_int_eq(cw_relation_kind(cw_relate_values(shape, right, left)), numbers[_i].kind);
}
END_TEST

static const struct {
    double left, right;
    gboolean agree;
} reals[] = {
    { NAN, -NAN, TRUE },
    { NAN, 1, FALSE },
    { 1, 1 + 0x1p-52, TRUE },
    { 1, 1 + 0x1p-50, FALSE },
    { INFINITY, INFINITY, TRUE },
    { INFINITY, 1e308, FALSE },
    { INFINITY, -INFINITY, FALSE },
    { 0, 0x1p-1074, FALSE },
};

START_TEST(reals_agree_to_the_last_bit_but_one)
{
    g_autoptr(CwShape) shape = leaf(CW_SHAPE_REAL, 64);
    g_autoptr(CwValue) left = cw_value_new_real(reals[_i].left, 0);
    g_autoptr(CwValue) right = cw_value_new_real(reals[_i].right, 0);

    ck_assert_int_eq(cw_values_agree(shape, left, right, 0), reals[_i].agree);
}
END_TEST

START_TEST(text_in_an_array_ends_at_its_nul)
{
    g_autoptr(CwShape) shape = leaf(CW_SHAPE_BYTES, 64);
    g_autoptr(CwValue) left = cw_value_new_bytes("ab\0c", 4);
    g_autoptr(CwValue) right = cw_value_new_bytes("ab", 2);

    ck_assert(!cw_values_agree(shape, left, right, 0));
    shape->flavour = CW_FLAVOUR_TEXT;
    ck_assert(cw_values_agree(shape, left, right, 0));
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_loop_test(tests, two_numbers_are_related_in_either_order, 0, G_N_ELEMENTS(numbers));
    tcase_add_loop_test(tests, reals_agree_to_the_last_bit_but_one, 0, G_N_ELEMENTS(reals));
    tcase_add_test(tests, text_in_an_array_ends_at_its_nul);
}
