library_sources += files(
  'batch.c', 'channel.c', 'cluster.c', 'culprit.c', 'death.c', 'decoded.c', 'flat.c', 'peer.c',
  'table.c',
)
