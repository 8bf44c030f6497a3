"""Frozen values, and the protocols through which the rules get dice and creatures."""
