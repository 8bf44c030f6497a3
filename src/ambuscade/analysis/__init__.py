"""What the dice are likely to do. Every figure comes from the functions that make the rulings."""

from ambuscade import rulesets  # noqa: F401 - a worker process starts here, and needs them registered
