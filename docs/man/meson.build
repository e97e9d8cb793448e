make_page = find_program('make-page')
foreach command : [
  '', 'check', 'replay', 'diff', 'show', 'streams', 'record', 'layout', 'merge', 'accept',
  'targets', 'init',
]
  custom_target(
    input: (command == '' ? 'crosswire' : command) + '.roff',
    output: command == '' ? 'crosswire.1' : 'crosswire-@0@.1'.format(command),
    command: [make_page, crosswire, '@INPUT@', command],
    capture: true, install: true, install_dir: get_option('mandir') / 'man1')
endforeach
