"""What a player's phone and the shared screen are told."""
