library_sources += files(
  'aha.c',
  'contour.c',
  'crossings.c',
  'grid.c',
  'mesh-fill.c',
  'mesh-keys.c',
  'mesh.c',
  'placement.c',
  'sheet.c',
  'surface.c',
  'voxelise.c',
)
