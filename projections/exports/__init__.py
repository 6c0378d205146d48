"""A log as a file, in pieces of text, as its reader may see it. Nothing here holds the whole log."""
