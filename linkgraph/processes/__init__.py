"""Worker processes, for a crawl and for the measures that start from every node."""
