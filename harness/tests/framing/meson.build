unit_tests += {'framing_reader': files('reader_test.c')}
