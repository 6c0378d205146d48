"""One folder a game. The registry is in `projections.rulesets`, beside what each game shows."""
