"""Dice: one roller for every rule, and expressions as people type them."""
