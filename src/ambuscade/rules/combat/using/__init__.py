"""Using an action or casting a spell: what it costs, whom it reaches, and what it leaves."""
