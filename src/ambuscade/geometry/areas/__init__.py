"""What areas hold, what zones do to the ground, and what gives cover."""
