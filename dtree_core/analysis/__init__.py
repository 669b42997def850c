"""Numbers about a tree, and no sentences."""
