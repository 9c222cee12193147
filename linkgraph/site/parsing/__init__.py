"""What a worker does: from documents to records of pages and links."""
