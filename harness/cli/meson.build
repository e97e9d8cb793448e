cli_sources = files('console.c', 'job.c', 'main.c', 'options.c', 'outcome.c')

cli_sources += files(
  'accept.c', 'check.c', 'checkup.c', 'init.c', 'layout.c', 'merge.c', 'record.c', 'replay.c')
cli_sources += files('targets.c')
cli_sources += files('diff.c', 'listing.c', 'show.c', 'streams.c')

crosswire = executable('crosswire', cli_sources, dependencies: harness, install: true)

install_data('completion.bash', rename: 'crosswire',
  install_dir: get_option('datadir') / 'bash-completion/completions')
