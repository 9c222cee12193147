"""What the addresses of a crawl lead to."""
