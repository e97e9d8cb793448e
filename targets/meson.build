runner_include = include_directories('runner')
