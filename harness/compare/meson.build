library_sources += files('difference.c', 'lab.c', 'reading.c', 'relation.c', 'trial.c')
