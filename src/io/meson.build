library_sources += files(
  'archive.c',
  'cell.c',
  'decimal.cpp',
  'file.c',
  'json.c',
  'layout.c',
  'split.c',
  'table-write.c',
  'table.c',
)
