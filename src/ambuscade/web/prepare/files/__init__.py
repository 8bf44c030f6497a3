"""Files that the GM brings, and files that they take away."""
