unit_tests += {'annotation': files('annotation_test.c')}
