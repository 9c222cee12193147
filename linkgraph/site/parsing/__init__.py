"""A worker's part of a crawl. `batch.read_batch` takes a task, and gives its `records`.

It has `parsers` make a tree, `extract` what matters, and `link_rows` number the `addresses`.
"""
