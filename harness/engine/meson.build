library_sources += files(
  'agreed.c', 'catalog.c', 'coverage.c', 'damage.c', 'diff.c', 'dissent.c', 'engine.c',
  'foothold.c', 'gate.c', 'generate.c', 'inquiry.c', 'launch.c', 'layout.c', 'literals.c', 'mend.c',
  'merge.c', 'mix.c', 'outline.c', 'record.c', 'release.c', 'replay.c', 'run.c', 'sampler.c',
  'senders.c', 'show.c', 'skeleton.c', 'starter.c', 'suspect.c', 'transcript.c', 'vectors.c',
)
