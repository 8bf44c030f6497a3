"""Distance, cover, areas and zones on a map."""
