# One program per folder of src/. Each prints TAP.
test_env = environment({
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
})
support = static_library('test-support', 'support/hearts.c', 'support/test.c',
  include_directories: includes, dependencies: system_deps)

suites = {
  'base': files(
    'base/test-base.c',
  ),
  'io': files(
    'io/test-archive.c', 'io/test-file.c', 'io/test-table.c',
  ),
  'model': files(
    'model/test-curve.c', 'model/test-wall.c',
  ),
  'geometry': files(
    'geometry/test-aha.c', 'geometry/test-surface.c', 'geometry/test-voxelise.c',
  ),
  'image': files(
    'image/balls.c', 'image/test-files.c', 'image/test-resample.c',
  ),
  'fit': files(
    'fit/hearts.c', 'fit/test-command.c', 'fit/test-corrections.c', 'fit/test-damage.c', 'fit/test-faults.c',
    'fit/test-fit.c', 'fit/test-lopsided.c', 'fit/test-septum.c', 'fit/test-ventricle.c',
  ),
  'mechanics': files(
    'mechanics/test-filling.c', 'mechanics/test-lopsided.c',
  ),
  'learn': files(
    'learn/test-bundled.c', 'learn/test-dataset.c', 'learn/test-network.c', 'learn/test-training.c',
  ),
  'estimate': files(
    'estimate/test-command.c', 'estimate/test-estimate.c', 'estimate/test-lopsided.c',
    'estimate/test-parts.c', 'estimate/test-trace.c',
  ),
  'plot': files(
    'plot/picture.c', 'plot/test-chart.c', 'plot/test-figures.c', 'plot/test-slice.c',
  ),
  'case': files(
    'case/test-case-file.c', 'case/test-case.c', 'case/test-history.c', 'case/test-report.c',
  ),
  'study': files(
    'study/test-cohort.c', 'study/test-lesson-file.c', 'study/test-lessons.c', 'study/test-reproduce.c',
    'study/test-verify.c',
  ),
  'cli': files(
    'cli/test-contract.c', 'cli/test-learning.c', 'cli/test-simulate.c',
  ),
  'app': files(
    'app/driver.c', 'app/hearts.c', 'app/patient.c', 'app/test-cohort.c', 'app/test-files.c',
    'app/test-lab.c', 'app/test-learn-page.c', 'app/test-patient.c', 'app/test-shell.c', 'app/test-views.c',
    'app/test-worker.c',
  ),
}
xvfb = find_program('support/display')
foreach folder, sources : suites
  windowed = folder == 'app'
  program = executable('test-' + folder, sources, link_with: support,
    dependencies: windowed ? window_dep : diastole_dep)
  test(folder, windowed ? xvfb : program, args: windowed ? [program] : [], env: test_env, protocol: 'tap',
    timeout: 600, depends: [programs, catalogues], priority: windowed ? 1 : 0)
endforeach

# Checks that need an independent implementation in Python. Debian's interpreter sees Debian's modules.
python = find_program('/usr/bin/python3')
foreach script : [
  'app/test-desktop.py',
  'case/test-export.py',
  'image/test-readers.py',
  'image/test-same-heart.py',
]
  test(script.split('/')[1].split('.')[0], python, args: files(script), env: test_env, protocol: 'tap',
    timeout: 600, depends: [programs, catalogues], suite: 'python')
endforeach

# ThreadSanitizer cannot share a program with the other sanitizers, so the solver is compiled again for it.
if get_option('b_sanitize') == 'none'
  races = executable('test-races', 'races/races.c', base_sources, model_sources, mechanics_sources,
    '../src/io/json.c', '../src/io/file.c', include_directories: includes, dependencies: system_deps,
    override_options: ['optimization=1'], c_args: '-fsanitize=thread', link_args: '-fsanitize=thread')
  # Its runtime in GCC 12 cannot start where the kernel randomises addresses widely.
  test('races', find_program('setarch'), args: ['--addr-no-randomize', races], env: test_env, protocol: 'tap')
endif

# tools/fuzz.sh builds this with libFuzzer. Otherwise it is only compiled, so that it is kept in step and can be linted.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzz-reader', 'fuzz/reader.c', dependencies: diastole_dep, link_args: '-fsanitize=fuzzer')
else
  static_library('fuzz-reader', 'fuzz/reader.c', include_directories: includes, dependencies: system_deps)
endif
