"""What the party knows. Every player's screen is built from it."""
