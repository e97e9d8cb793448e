library_sources += files(
  'annotation.c', 'cause.c', 'checklist.c', 'coverage.c', 'diagnostic.c', 'escape.c', 'html.c',
  'json.c', 'json_read.c', 'json_tree.c', 'junit.c', 'location.c', 'markdown.c', 'markup.c',
  'pen.c', 'report.c', 'sarif.c', 'strip.c', 'table.c', 'tap.c', 'text.c', 'wording.c')

# The HTML report's style and script, each as a list of string literals: one for each line.
page = configuration_data()
foreach name, file : {'CW_PAGE_CSS': 'page.css', 'CW_PAGE_JS': 'page.js'}
  text = import('fs').read(file).replace('\\', '\\\\').replace('"', '\\"')
  page.set(name, '"' + text.replace('\n', '", "') + '"')
endforeach
configure_file(output: 'page.h', configuration: page)
