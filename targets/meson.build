runner_include = include_directories('runner')

# Whatever is compiled for targets is installed as source, laid out as it is here.
foreach folder : ['adapters', 'arch', 'runner']
  install_subdir(folder, install_dir: data_dir / 'targets')
endforeach
install_headers('runner/crosswire.h', 'runner/crosswire-private.h')
install_data('crosswire-remote', install_dir: get_option('bindir'))

# It holds nothing that is built, so one file serves every target, wherever the prefix is moved.
pkgconfig_dir = get_option('datadir') / 'pkgconfig'
to_prefix = []
foreach level : pkgconfig_dir.split('/')
  to_prefix += '..'
endforeach
configure_file(input: 'crosswire.pc.in', output: 'crosswire.pc', install_dir: pkgconfig_dir,
  configuration: {
    'PREFIX_FROM_PKGCONFIG': '/'.join(to_prefix),
    'INCLUDEDIR': get_option('includedir'),
    'DATA': data_dir,
    'VERSION': meson.project_version(),
  })
