"""From a collection of HTML pages to a `Site`, and from that to a graph.

sources -> documents -> batches of page and link records -> targets -> Site -> graph
"""
