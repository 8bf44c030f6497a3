"""What creatures that nobody plays choose to do. They only choose; the rules decide what comes of it."""
