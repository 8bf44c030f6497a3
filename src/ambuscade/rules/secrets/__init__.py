"""Secret doors, traps and pinned notes."""
