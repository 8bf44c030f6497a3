"""Sneaking, and the watchers of Stealth Initiative."""
