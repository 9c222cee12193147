- id: linkgraph
  name: linkgraph audit
  description: Find broken links and anchors in the repository's Markdown.
  language: python
  entry: linkgraph audit --input-format markdown
  args: [.]
  # Any change can break a link in another file, a deletion too.
  pass_filenames: false
  always_run: true
