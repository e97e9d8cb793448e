library_sources += files('batch.c', 'channel.c', 'cluster.c', 'death.c', 'flat.c', 'peer.c', 'table.c')
library_sources += files('decoded.c')
