# Each is NAME.c, with its seeds in seeds/NAME/. `run` builds fuzz-NAME with libFuzzer.
fuzz_targets = ['capture', 'framing', 'replies', 'report', 'suite', 'vectors']

foreach name : fuzz_targets
  test(name + '-seeds', executable(name + '_seeds', [name + '.c', 'replay.c'], dependencies: test_support),
    args: meson.current_source_dir() / 'seeds' / name, suite: 'unit', env: test_environment)
  if cc.get_id() == 'clang'
    executable('fuzz-' + name, name + '.c',
      dependencies: test_support, link_args: '-fsanitize=fuzzer', build_by_default: false)
  endif
endforeach
