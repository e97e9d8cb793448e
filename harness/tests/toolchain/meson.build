unit_tests += {
  'build': files('build_test.c'),
  'crossfile': files('crossfile_test.c'),
  'selection': files('selection_test.c'),
}
