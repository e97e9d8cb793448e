unit_tests += {'relation': files('relation_test.c')}
