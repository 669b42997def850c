"""All the prose and the formulas, as plain text."""
