"""What comes with Ambuscade: the bestiaries and the examples."""
