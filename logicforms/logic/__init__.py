"""Formulas, rules and verdicts. Nothing here knows about English."""
