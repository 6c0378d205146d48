"""Files of character sheets, read and written from any game's sheet form and column headings."""
