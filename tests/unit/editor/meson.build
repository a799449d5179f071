sources = files(
  'agreement_test.cpp',
  'colon_test.cpp',
  'examples_test.cpp',
  'fixture.cpp',
  'form_test.cpp',
  'gallery_test.cpp',
  'menu_test.cpp',
  'parameter_editor_test.cpp',
  'scenario_test.cpp',
)
libraries = [modules['lint']]
