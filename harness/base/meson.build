library_sources += files('error.c')
library_sources += files('traffic.c')
library_sources += files('path.c')
