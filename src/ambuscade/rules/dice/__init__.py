"""Rolling: real dice, the product's own, and waiting for a player's."""
