library_sources += files(
  'codec.c', 'data.c', 'error.c', 'file.c', 'hex.c', 'nearest.c', 'path.c', 'traffic.c', 'words.c',
)

paths = configuration_data()
paths.set_quoted('CW_SOURCE_ROOT', meson.project_source_root())
paths.set_quoted('CW_DATA_FROM_BINDIR', run_command('realpath', '--canonicalize-missing',
  '--no-symlinks', '--relative-to', get_option('prefix') / get_option('bindir'),
  get_option('prefix') / data_dir, check: true).stdout().strip())
configure_file(output: 'paths.h', configuration: paths)
