window_sources += gnome.compile_resources('window-resources', 'window.gresource.xml', c_name: 'window',
  source_dir: ['.', '..'])
