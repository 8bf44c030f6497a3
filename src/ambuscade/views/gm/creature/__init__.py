"""One creature, close up: how it stands, its stat block, and what it can do to whom."""
