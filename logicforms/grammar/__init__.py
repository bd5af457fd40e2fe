"""The rule language: its grammar, `.rules` files and the catalogue."""
