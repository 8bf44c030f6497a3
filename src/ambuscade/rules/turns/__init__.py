"""The order, and whose turn it is."""
