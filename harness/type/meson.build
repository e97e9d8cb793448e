library_sources += files(
  'annotation.c', 'binary.c', 'declaration.c', 'dwarf.c', 'format.c', 'leaf.c', 'message.c',
  'settle.c', 'shape.c', 'shaping.c', 'type.c',
)
