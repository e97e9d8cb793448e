unit_tests += {'result': files('result_test.c')}
