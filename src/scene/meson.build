library_sources += files(
  'bearings.c',
  'camera.c',
  'dissection.c',
  'fibre-lines.c',
  'image-planes.c',
  'mesh.c',
  'right-ventricle.c',
  'scene.c',
  'voxels.c',
  'wall-mesh.c',
)
