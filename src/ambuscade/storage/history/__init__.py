"""Every encounter's steps: how they are stored, and where undo and redo stand among them."""
