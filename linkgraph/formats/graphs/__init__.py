"""Files that say for themselves what is a node and what is an edge. One module for each format."""
