/* What every unit test program shares. */
#pragma once

#include <check.h>
#include <glib.h>

/* Each test file defines this, to add its tests. */
void cw_test_register(TCase *tests);
