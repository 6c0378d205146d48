"""What runs the rules for real: the store, tokens, caches, Redis and settings."""
