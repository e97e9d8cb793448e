planted_faults = executable('planted-faults', files('generator.c', 'main.c', 'recipe.c'),
  c_args: '-DCW_PROPERTY_FOLDER="@0@"'.format(meson.current_source_dir()),
  include_directories: include_directories('..'), dependencies: harness)
