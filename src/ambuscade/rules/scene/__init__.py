"""The GM's hand on the scene: who is in it, its map, and overruling."""
