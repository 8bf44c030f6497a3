"""Monsters that play themselves: what each would do in its turn, from what it knows, and why."""
