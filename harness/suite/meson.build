library_sources += files(
  'codec_keys.c', 'document.c', 'fields.c', 'leaf.c', 'lists.c', 'scalar.c', 'suite.c',
  'traffic_keys.c', 'vector.c', 'yaml.c')
