library_sources += files('escape.c')
