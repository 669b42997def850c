"""Marking a class's answers to a set of worksheets: read them, judge each one, and tell the results."""
