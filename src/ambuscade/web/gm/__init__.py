"""The GM's screen."""
