"""Checks a log that comes from anywhere: its lines, its chain and its dice, and whether it can be played."""
