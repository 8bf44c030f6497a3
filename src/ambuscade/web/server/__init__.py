"""Listening, and who may come in."""
