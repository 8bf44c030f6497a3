"""Changing the map: drawing on it, hiding things in it, and stocking its rooms."""
