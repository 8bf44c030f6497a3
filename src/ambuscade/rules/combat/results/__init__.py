"""The result: rolling its rows, changing them, and letting them land."""
