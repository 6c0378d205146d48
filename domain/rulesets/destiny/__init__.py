"""MechWarrior: Destiny, with a table's Points d'Intrigue (PI). `ruleset.py` lists its parts."""
