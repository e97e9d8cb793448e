runner_include = include_directories('runner')

# Whatever is compiled for targets is installed as source, laid out as it is here.
foreach folder : ['adapters', 'arch', 'runner']
  install_subdir(folder, install_dir: data_dir / 'targets')
endforeach
install_headers('runner/crosswire.h', 'runner/crosswire-private.h')
install_data('wrappers/crosswire-srun', 'wrappers/crosswire-ssh', install_dir: get_option('bindir'))

import('pkgconfig').generate(
  name: 'crosswire',
  description: 'The header and runner for building a crosswire adapter yourself',
  install_dir: get_option('datadir') / 'pkgconfig',
  dataonly: false,
  extra_cflags: ['-g'],
  variables: [
    'runnerdir=${prefix}' / data_dir / 'targets/runner',
    'crossdir=${prefix}' / data_dir / 'targets/arch',
  ])
