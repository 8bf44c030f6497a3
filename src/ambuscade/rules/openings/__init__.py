"""How a fight begins and ends, and who is surprised."""
