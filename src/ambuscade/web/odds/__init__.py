"""The GM's odds panel."""
