project('crosswire', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64',
  '-DCW_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wcast-align', '-Wconversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow',
    '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings'),
  language: 'c')

data_dir = get_option('datadir') / 'crosswire'

subdir('targets')
subdir('harness')
subdir('docs/man')

install_subdir('captures', install_dir: data_dir)
install_subdir('vectors', install_dir: data_dir)
