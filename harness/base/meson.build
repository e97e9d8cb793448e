library_sources += files('error.c')
