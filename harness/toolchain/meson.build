library_sources += files(
  'apt.c', 'build.c', 'cache.c', 'compiler.c', 'crossfile.c', 'elffile.c', 'failure.c', 'launch.c',
  'machine.c', 'need.c', 'ninja.c', 'packages.c', 'plan.c', 'recipe.c', 'selection.c', 'target.c',
  'tool.c',
)
