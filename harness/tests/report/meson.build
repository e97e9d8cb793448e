unit_tests += {'report': files('report_test.c')}
