planted_faults = executable('planted-faults', files('generator.c', 'main.c', 'recipe.c'),
  c_args: '-DCW_PROPERTY_FOLDER="@0@"'.format(meson.current_source_dir()),
  include_directories: include_directories('..'), dependencies: harness)

test('planted-faults', installed,
  args: installed_arguments + [planted_faults.full_path(), '--count', '50'],
  suite: 'cases', env: test_environment, depends: [crosswire, planted_faults], timeout: 900)
