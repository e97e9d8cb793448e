case_folders = ['mechanisms', 'shapes', 'truth', 'unruly', 'faults', 'cli']
case_folders += ['captures']
case_folders += ['remote', 'shipping', 'suites', 'toolchain']
case_folders += ['docs', 'layout', 'record', 'release', 'reports', 'stored']

foreach folder : case_folders
  test(folder, installed,
    args: installed_arguments + [case_driver.full_path(), meson.current_source_dir() / folder],
    suite: 'cases', protocol: 'tap', env: test_environment,
    depends: [crosswire, case_driver], timeout: 900)
endforeach
