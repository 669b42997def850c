"""From a table to a tree."""
