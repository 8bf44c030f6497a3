"""Rehearsing a fight: both sides play themselves, many times over, through the same rules as play."""
