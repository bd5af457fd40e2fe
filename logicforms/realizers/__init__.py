"""English for formulas: negation of sentences, and connectives between them."""
