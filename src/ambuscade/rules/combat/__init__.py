"""Actions, attacks, saves and hit points."""
