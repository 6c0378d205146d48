"""The rules. Pure: time, seeds and salts are passed in."""
