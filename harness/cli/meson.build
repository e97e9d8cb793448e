cli_sources = files(
  'accept.c', 'check.c', 'checkup.c', 'console.c', 'diff.c', 'init.c', 'job.c', 'layout.c',
  'listing.c', 'main.c', 'merge.c', 'options.c', 'outcome.c', 'record.c', 'replay.c', 'show.c',
  'streams.c', 'targets.c',
)

crosswire = executable('crosswire', cli_sources, dependencies: harness, install: true)

install_data('completion.bash', rename: 'crosswire',
  install_dir: get_option('datadir') / 'bash-completion/completions')
