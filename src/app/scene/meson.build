window_sources += files(
  'gl-thread.c',
  'orbit.c',
  'renderer.c',
  'shot.c',
  'viewport.c',
)
