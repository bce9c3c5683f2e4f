"""What pages and the admin show of a table, cut down to what the viewer may know."""
