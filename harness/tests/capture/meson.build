unit_tests += {
  'capture_census': files('census_test.c'),
  'capture_file': files('file_test.c', 'transcript.c'),
  'capture_segment': files('segment_test.c', 'transcript.c'),
  'capture_tcp': files('tcp_test.c', 'transcript.c'),
}
