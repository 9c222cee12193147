"""A verb's table for a document or a spreadsheet. Each form is made from the rows of its CSV."""
