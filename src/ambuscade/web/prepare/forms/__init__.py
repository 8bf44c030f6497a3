"""The forms: a creature, an encounter's setting and the table's options."""
