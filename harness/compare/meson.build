library_sources += files('difference.c', 'relation.c')
