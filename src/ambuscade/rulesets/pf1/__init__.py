"""Pathfinder 1e."""
