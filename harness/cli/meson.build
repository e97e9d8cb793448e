cli_sources = files('console.c', 'job.c', 'main.c', 'options.c', 'outcome.c')

cli_sources += files('targets.c')

crosswire = executable('crosswire', cli_sources, dependencies: harness, install: true)
