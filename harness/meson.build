libraries = []
foreach name : ['glib-2.0', 'gio-2.0', 'libdw', 'libelf', 'libpcap', 'zlib', 'yaml-0.1', 'json-c',
                'libxml-2.0']
  libraries += dependency(name, include_type: 'system')
endforeach
libraries += cc.find_library('m')

# Data flows down this list: no part includes one on a later line.
library_sources = []
foreach part : [
  'base',
  'value', 'type', 'finding',
  'suite', 'toolchain', 'capture', 'report',
  'peer',
  'framing', 'compare', 'explain',
  'diff',
  'engine',
]
  subdir(part)
endforeach

harness_include = [include_directories('.'), runner_include]
harness = declare_dependency(
  link_with: static_library('harness', library_sources,
    include_directories: harness_include, dependencies: libraries),
  include_directories: harness_include,
  dependencies: libraries)

subdir('cli')
if get_option('tests')
  subdir('tests')
endif
