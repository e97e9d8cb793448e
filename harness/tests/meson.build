check = dependency('check', include_type: 'system')

test_support = declare_dependency(
  link_with: static_library('test-support', files('support/main.c', 'support/packets.c',
      'support/sample_message.c'),
    include_directories: include_directories('.'), dependencies: [harness, check]),
  include_directories: include_directories('.'),
  dependencies: [harness, check])

test_environment = environment({
  'CROSSWIRE': crosswire.full_path(),
  'CROSSWIRE_SOURCE': meson.project_source_root(),
})

# Each folder adds its tests, as a name and the sources.
unit_tests = {}
foreach part : [
  'value', 'type', 'finding',
  'suite', 'toolchain', 'capture', 'report',
  'peer',
  'framing', 'compare', 'explain',
  'diff',
  'engine',
]
  subdir(part)
endforeach

foreach name, sources : unit_tests
  test(name, executable(name + '_test', sources, dependencies: test_support),
    suite: 'unit', env: test_environment, depends: crosswire, timeout: 300)
endforeach

installed = find_program('support/installed')
installed_arguments = [meson.project_build_root(), get_option('prefix')]
case_driver = executable('case-driver', files('driver/expectation.c', 'driver/main.c'),
  dependencies: harness)
configure_file(input: 'driver/case.in', output: 'case', configuration: {
  'SOURCE': meson.project_source_root(),
  'BUILD': meson.project_build_root(),
  'PREFIX': get_option('prefix'),
  'DRIVER': case_driver.full_path(),
})
subdir('cases')
subdir('property')
subdir('fuzz')
