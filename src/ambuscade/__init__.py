"""Run a tabletop fight, from the first sneaking step to the last round."""
