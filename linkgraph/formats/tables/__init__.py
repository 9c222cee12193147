"""Tables: from text or a sheet to cells, from cells to a `Reading`, and from that to a graph."""
