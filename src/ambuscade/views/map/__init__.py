"""What the GM's map and the party's map are told."""
