"""Lessons, sharing, practice and worksheets."""
