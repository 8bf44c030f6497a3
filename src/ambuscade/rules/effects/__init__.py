"""Conditions, traits and spells that last, and what they do to figures."""
