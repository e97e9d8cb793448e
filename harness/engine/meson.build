
library_sources += files('launch.c')
library_sources += files('diff.c', 'show.c')
