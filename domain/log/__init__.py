"""The format of the log: entries, seals, hashes and faces from a seed."""
