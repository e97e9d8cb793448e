crosswire = executable('crosswire', files('main.c'), dependencies: harness, install: true)
