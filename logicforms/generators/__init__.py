"""Binding atoms to seed sentences, and the corpora that come of it."""
