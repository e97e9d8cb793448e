
library_sources += files('launch.c')
