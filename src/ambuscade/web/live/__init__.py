"""Screens that are kept up to date over a socket."""
