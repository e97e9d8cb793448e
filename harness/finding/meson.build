library_sources += files('finding.c', 'layout.c', 'result.c', 'union.c')
