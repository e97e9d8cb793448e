unit_tests += {'flat': files('flat_test.c')}
