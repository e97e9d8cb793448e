unit_tests += {'diff_pairing': files('pairing_test.c')}
