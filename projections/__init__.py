"""What is read. Pure, and rebuilt from the log alone."""
