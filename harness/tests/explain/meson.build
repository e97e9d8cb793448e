unit_tests += {'attribute': files('attribute_test.c')}
