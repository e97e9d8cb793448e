library_sources += files(
  'attempt.c', 'difference.c', 'lab.c', 'reading.c', 'relation.c', 'symptom.c', 'trial.c',
)
