
library_sources += files('launch.c')
library_sources += files('diff.c', 'show.c')
library_sources += files(
  'catalog.c', 'gate.c', 'layout.c', 'merge.c', 'outline.c', 'record.c', 'release.c', 'sampler.c',
  'skeleton.c', 'starter.c', 'transcript.c')
library_sources += files(
  'agreed.c', 'coverage.c', 'dissent.c', 'engine.c', 'foothold.c', 'generate.c', 'inquiry.c',
  'literals.c', 'mix.c', 'replay.c', 'run.c', 'suspect.c', 'vectors.c',
)
library_sources += files('damage.c', 'mend.c', 'senders.c')
