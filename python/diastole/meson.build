# The build folder holds the whole package, so PYTHONPATH=build/python finds it.
extension = python.extension_module('_library', '../extension.c', dependencies: [api_dep, python.dependency(include_type: 'system')],
  link_args: '-Wl,--exclude-libs=ALL', gnu_symbol_visibility: 'hidden', subdir: 'diastole', install: true)
python_package = [extension]
modules = files('_batch.py', '_errors.py', '_library.pyi', '_options.py', '_run.py', 'py.typed')
python.install_sources(modules, subdir: 'diastole')
foreach module : modules
  python_package += import('fs').copyfile(module)
endforeach
# A new option changes the shared library, but does not link the extension again.
python_package += custom_target(output: '__init__.py', capture: true, depend_files: modules,
  depends: [python_package, get_variable('api', [])],
  command: [python, '-B', files('../write_commands.py'), meson.current_build_dir()],
  install: true, install_dir: python.get_install_dir() / 'diastole')
