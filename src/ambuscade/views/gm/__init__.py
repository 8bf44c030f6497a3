"""What the GM's screen is told."""
