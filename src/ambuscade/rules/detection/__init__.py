"""Who notices whom, and why."""
