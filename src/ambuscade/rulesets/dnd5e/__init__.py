"""D&D 5e, in its 2014 and 2024 editions."""
