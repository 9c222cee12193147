"""A collection of pages as a site: a table of pages, a table of links and a list of findings.

`crawl` runs the steps in order. A source (`sources`) gives documents, and workers parse them into
batches (`parsing`). `merge` looks each address up (`resolving`), making the `tables`. `page_graph`
has `checks` make the findings and the `model`, and adds the graph. `saved` stores a site.
"""
