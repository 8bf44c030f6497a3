"""Squares, sight, light, sound and paths."""
