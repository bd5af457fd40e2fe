"""Patterns, verbalizers and scoring schemes: a prompt of the user's own, and how its reply becomes a label."""
