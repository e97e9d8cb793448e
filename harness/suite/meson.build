library_sources += files(
  'accepted.c', 'codec_keys.c', 'document.c', 'fields.c', 'inventory.c', 'leaf.c', 'list_file.c', 'lists.c',
  'recording.c', 'scalar.c', 'suite.c',
  'traffic_keys.c', 'vector.c', 'yaml.c')
