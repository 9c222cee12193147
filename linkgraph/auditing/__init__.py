"""Findings about a site, and the difference of two graphs."""
