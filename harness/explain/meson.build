library_sources += files(
  'attribute.c', 'blame.c', 'casualty.c', 'chart.c', 'classify.c', 'cure.c', 'describe.c', 'exhibit.c', 'truth.c', 'evidence.c', 'map.c',
  'misread.c', 'probe.c', 'repair.c', 'screen.c', 'shift.c', 'site.c', 'slot.c', 'survey.c', 'verdict.c', 'walk.c',
)
