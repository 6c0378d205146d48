"""The ways in: REST routes, the web table, the command line and readers of sheet files."""
