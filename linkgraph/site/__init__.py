"""A collection of HTML pages as a site: a table of pages, a table of links and a list of findings.

`crawl` runs the steps in order. A source (`sources`) gives documents, and workers parse them into
batches (`parsing`). `merge` looks up each address (`resolving`) and makes the `tables`, `checks`
makes the findings, and `page_graph` joins them as the `model`. `saved` stores and restores that.
"""
