case_folders = [
  'captures', 'cli', 'docs', 'faults', 'layout', 'mechanisms', 'record', 'release', 'remote',
  'reports', 'shapes', 'shipping', 'stored', 'suites', 'toolchain', 'truth', 'unruly',
]

foreach folder : case_folders
  test(folder, installed,
    args: installed_arguments + [case_driver.full_path(), meson.current_source_dir() / folder],
    suite: 'cases', protocol: 'tap', env: test_environment,
    depends: [crosswire, case_driver], timeout: 900)
endforeach
