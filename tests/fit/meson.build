suites += {'fit': files(
  'hearts.c',
  'test-command.c',
  'test-corrections.c',
  'test-coverage.c',
  'test-damage.c',
  'test-faults.c',
  'test-fit.c',
  'test-patient-specific.c',
  'test-septum.c',
  'test-stroke.c',
  'test-tally.c',
  'test-ventricle.c',
)}
