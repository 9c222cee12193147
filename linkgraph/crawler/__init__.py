"""From a collection of HTML pages to a graph."""
