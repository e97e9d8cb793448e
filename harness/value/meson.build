library_sources += files('address.c', 'value.c')
