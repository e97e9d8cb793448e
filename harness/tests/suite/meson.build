unit_tests += {'suite': files('suite_test.c'), 'vector': files('vector_test.c')}
