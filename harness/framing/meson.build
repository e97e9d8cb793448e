library_sources += files(
  'backlog.c',
  'cutter.c',
  'footing.c',
  'frame.c',
  'misframed.c',
  'oracle.c',
  'reader.c',
  'ruler.c',
  'sorter.c',
)
