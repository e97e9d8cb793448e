unit_tests += {'value': files('value_test.c')}
