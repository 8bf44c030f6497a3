"""The battle map's routes."""
