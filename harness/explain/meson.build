library_sources += files(
  'attribute.c', 'blame.c', 'casualty.c', 'chart.c', 'classify.c', 'cure.c', 'describe.c',
  'evidence.c', 'exhibit.c', 'leak.c', 'map.c', 'misread.c', 'narrow.c', 'plain.c', 'probe.c',
  'repair.c', 'screen.c', 'shift.c', 'site.c', 'slot.c', 'survey.c', 'truth.c', 'verdict.c',
  'walk.c',
)
