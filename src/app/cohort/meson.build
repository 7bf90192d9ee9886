window_sources += files(
  'cohort-columns.c',
  'cohort-compare.c',
  'cohort-item.c',
  'cohort-medians.c',
  'cohort-runner.c',
  'cohort-view.c',
)
