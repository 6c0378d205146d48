"""Polaris, third edition: a d20 under a target, wounds by location, and Chance."""
