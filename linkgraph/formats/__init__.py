"""Matrix tables and graph files, in and out."""
