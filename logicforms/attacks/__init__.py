"""Attacks: variants of examples that a model gets right, and whether it still does."""
